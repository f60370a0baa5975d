/* Making and checking descriptions, and what they tell of a class that is not listed. */
#include "input/description.h"

#include <math.h>
#include <stdlib.h>

/* By the bit of each Parameter. */
static const char *const PARAMETER_NAMES[] = {"n",          "count", "density", "seed",
                                              "generators", "edges", "open"};

Status description_new(Run *run, Description **out) {
  *out = malloc(sizeof **out);
  if (!*out) {
    run_no_memory(run);
    return DIMSAT_NO_MEMORY;
  }
  **out = (Description){.arena = arena_open(run), .run = run, .m = UNSET, .M = UNSET};
  return DIMSAT_OK;
}

void dimsat_description_free(Description *description) {
  if (!description) return;
  dimsat_description_free(description->hypotheses);
  arena_close(&description->arena);
  free(description);
}

Status dimsat_family(Run *run, const char *name, Description **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, name && out);
  const Family *family;
  TRY(family_find(run, name, &family));
  TRY(description_new(run, out));
  (*out)->family = family;
  return DIMSAT_OK;
}

Status description_blame(const Description *description, size_t line, Status status) {
  return blame(description->run, description->path, line, status);
}

static double shape_points(Shape shape, size_t n) {
  if (shape == SHAPE_WORDS) return exp2((double)n);
  return shape == SHAPE_GRID ? (double)n * (double)n : (double)n;
}

/* The points that something other than n has fixed, or 0. */
static size_t fixed_points(const Description *d) {
  return d->domain.count || !d->targets ? d->domain.count : description_points(d->targets);
}

static size_t family_n(const Description *d) {
  if (d->parameters.given & PARAMETER_N) return d->parameters.n;
  size_t n = 1, points = fixed_points(d);
  if (d->family->shape == SHAPE_LINE) return MAX(points, 1);
  while (shape_points(d->family->shape, n) < (double)points) n++;
  return n;
}

size_t description_points(const Description *d) {
  return d->family ? (size_t)shape_points(d->family->shape, family_n(d)) : d->domain.count;
}

static Status check_parameters(const Description *d) {
  const Family *family = d->family;
  unsigned given = d->parameters.given, known = given | (fixed_points(d) ? PARAMETER_N : 0);
  unsigned missing = family ? family->needs & ~known : 0;
  unsigned foreign = family ? given & ~(family->needs | family->allows) : given;
  if (!missing && !foreign) return DIMSAT_OK;
  const char *name = PARAMETER_NAMES[word_first(missing ? missing : foreign)];
  if (!family)
    return DESCRIPTION_REFUSE(d, foreign & PARAMETER_N ? d->lines.n : d->lines.source,
                              "\"%s\" belongs to a family, but this class lists its concepts",
                              name);
  if (!missing)
    return DESCRIPTION_REFUSE(d, d->lines.source, "family %s takes no \"%s\"", family->name, name);
  const char *remedy = "";
  if (!d->path && missing & PARAMETER_GENERATORS) remedy = ", which a class file can give";
  if (!d->path && missing & PARAMETER_EDGES)
    remedy = ", which --edges FILE or a class file can give";
  return DESCRIPTION_REFUSE(d, d->lines.source, "family %s needs \"%s\"%s", family->name, name,
                            remedy);
}

static Status check_points(const Description *d) {
  size_t line = d->lines.n ? d->lines.n : d->lines.source;
  double unrounded =
      d->family ? shape_points(d->family->shape, family_n(d)) : (double)d->domain.count;
  TRY(description_blame(d, line, class_check_limits(d->run, unrounded, 1)));
  size_t points = description_points(d);
  if (d->domain.count && points != d->domain.count)
    return DESCRIPTION_REFUSE(d, line, "the family has %zu points, but the domain has %zu", points,
                              d->domain.count);
  if (d->targets && points != description_points(d->targets))
    return DESCRIPTION_REFUSE(d, line, "the hypotheses have %zu points, but the targets have %zu",
                              points, description_points(d->targets));
  return DIMSAT_OK;
}

Status description_check_domain(const Description *description) {
  TRY(check_parameters(description));
  return check_points(description);
}

Status description_check_bounds(const Description *d, long m, long M) {
  if (m == UNSET && M == UNSET) return DIMSAT_OK;
  size_t line = m != UNSET ? d->lines.m : d->lines.M;
  if (!description_has_sizes(d) && d->family)
    return DESCRIPTION_REFUSE(d, line, "family %s has no sizes, so m and M do not apply",
                              d->family->name);
  if (!description_has_sizes(d))
    return DESCRIPTION_REFUSE(d, line,
                              "m and M need sizes: write each concept as {row: \"01\", size: 2}");
  if (d->M != UNSET && (d->hypotheses || d->all_hypotheses))
    return DESCRIPTION_REFUSE(d, d->lines.M, "give either M or \"hypotheses\", not both");
  if (m == UNSET)
    return DESCRIPTION_REFUSE(d, line, "M is less than m, which has no bound unless it is given");
  if (M != UNSET && M < m)
    return DESCRIPTION_REFUSE(d, d->lines.M, "M is less than m: %ld < %ld", M, m);
  return DIMSAT_OK;
}

Status description_check(const Description *d) {
  TRY(description_check_domain(d));
  TRY(description_check_bounds(d, d->m, d->M));
  return d->hypotheses ? description_check(d->hypotheses) : DIMSAT_OK;
}

bool description_is_empty(const Description *d) {
  return !d->family && !listing_count(&d->listed) && !d->sets.ends.count;
}

bool description_is_plain_family(const Description *d) {
  return d->family && !d->lines.domain && !d->hypotheses && !d->all_hypotheses &&
         !d->subdomain.count && !d->close_under.count;
}

bool description_has_sizes(const Description *d) {
  return d->family ? d->family->greatest_size != NULL : d->listed.sized || d->sets.sized;
}

long description_greatest_size(const Description *d) {
  if (!description_has_sizes(d)) return UNSET;
  if (d->family) return (long)d->family->greatest_size(family_n(d));
  uint32_t greatest = 0;
  for (size_t i = 0; i < d->listed.sizes.count; i++)
    greatest = MAX(greatest, d->listed.sizes.at[i]);
  for (size_t i = 0; i < d->sets.ends.count; i++)
    greatest = MAX(greatest, (uint32_t)d->sets.ends.at[i].size);
  return (long)greatest;
}

Request description_request(const Description *d, long bound) {
  long greatest = MAX(description_greatest_size(d), 0);
  return (Request){.family = d->family,
                   .parameters = &d->parameters,
                   .n = family_n(d),
                   .points = description_points(d),
                   .bound = (size_t)(bound == UNSET ? greatest : MIN(bound, greatest)),
                   .bounded = bound != UNSET};
}

double description_most_concepts(const Description *d, long bound) {
  if (!d->family) return (double)(listing_count(&d->listed) + d->sets.ends.count);
  Request request = description_request(d, bound);
  double most = d->family->census(&request).most;
  bool automata = d->family == &family_dfa || d->family == &family_nfa;
  return automata ? most : fmin(most, exp2((double)request.points));
}

static Status name_numbered_points(Arena *arena, const Points *numbered, Points *out) {
  *out = (Points){0};
  for (size_t point = 0; point < numbered->count; point++)
    TRY(points_add(arena, out, numeral_of(numbered->numbers[point]).text));
  return DIMSAT_OK;
}

/* The words of length n, in order. */
static Status name_words(Arena *arena, size_t n, Points *out) {
  assert(n < WORD_BITS);
  *out = (Points){0};
  char word[WORD_BITS] = {0};
  for (Word point = 0; point < word_bit(n); point++) {
    for (size_t i = 0; i < n; i++) word[i] = point >> (n - 1 - i) & 1 ? '1' : '0';
    TRY(points_add(arena, out, word));
  }
  return DIMSAT_OK;
}

Status description_domain(Arena *arena, const Description *d, Points *out) {
  *out = (Points){.count = description_points(d)};
  if (d->domain.names.list.count)
    return points_new(arena, out->count, d->domain.names.list.at, out);
  if (d->domain.numbers) return name_numbered_points(arena, &d->domain, out);
  if (d->targets) return description_domain(arena, d->targets, out);
  if (d->family && d->family->shape == SHAPE_WORDS) return name_words(arena, family_n(d), out);
  return DIMSAT_OK;
}
