/* Making and checking descriptions, and what they tell of a class that is not listed. */
#include "input/description.h"

#include <math.h>
#include <stdlib.h>

/* By the bit of each Parameter. */
static const char *const PARAMETER_NAMES[] = {"n",     "count", "density", "seed",   "generators",
                                              "edges", "open",  "k",       "radius", "coordinates"};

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
static size_t fixed_points(const Description *description) {
  return description->domain.count || !description->targets
             ? description->domain.count
             : description_points(description->targets);
}

static size_t family_n(const Description *description) {
  if (description->parameters.given & PARAMETER_N) return description->parameters.n;
  size_t n = 1, points = fixed_points(description);
  if (description->family->shape == SHAPE_LINE) return MAX(points, 1);
  while (shape_points(description->family->shape, n) < (double)points) n++;
  return n;
}

size_t description_points(const Description *description) {
  return description->family
             ? (size_t)shape_points(description->family->shape, family_n(description))
             : description->domain.count;
}

static Status check_parameters(const Description *description) {
  const Family *family = description->family;
  unsigned given = description->parameters.given,
           known = given | (fixed_points(description) ? PARAMETER_N : 0);
  unsigned missing = family ? family->needs & ~known : 0;
  unsigned foreign = family ? given & ~(family->needs | family->allows) : given;
  if (!missing && !foreign) return DIMSAT_OK;
  const char *name = PARAMETER_NAMES[word_first(missing ? missing : foreign)];
  if (!family)
    return DESCRIPTION_REFUSE(
        description, foreign & PARAMETER_N ? description->lines.n : description->lines.source,
        "\"%s\" belongs to a family, but this class lists its concepts", name);
  if (!missing)
    return DESCRIPTION_REFUSE(description, description->lines.source, "family %s takes no \"%s\"",
                              family->name, name);
  const char *remedy = "";
  if (!description->path && missing & (PARAMETER_GENERATORS | PARAMETER_COORDINATES))
    remedy = ", which a class file can give";
  if (!description->path && missing & PARAMETER_EDGES)
    remedy = ", which --edges FILE or a class file can give";
  return DESCRIPTION_REFUSE(description, description->lines.source, "family %s needs \"%s\"%s",
                            family->name, name, remedy);
}

static Status check_points(const Description *description) {
  size_t line = description->lines.n ? description->lines.n : description->lines.source;
  double unrounded = description->family
                         ? shape_points(description->family->shape, family_n(description))
                         : (double)description->domain.count;
  Run *run = description->run;
  TRY(description_blame(description, line,
                        description_may_be_sparse(description)
                            ? class_check_sparse_limit(run, unrounded)
                            : class_check_limits(run, unrounded, 1)));
  size_t points = description_points(description);
  if (description->domain.count && points != description->domain.count)
    return DESCRIPTION_REFUSE(description, line,
                              "the family has %zu points, but the domain has %zu", points,
                              description->domain.count);
  if (description->targets && points != description_points(description->targets))
    return DESCRIPTION_REFUSE(description, line,
                              "the hypotheses have %zu points, but the targets have %zu", points,
                              description_points(description->targets));
  return DIMSAT_OK;
}

Status description_check_domain(const Description *description) {
  TRY(check_parameters(description));
  return check_points(description);
}

Status description_check_bounds(const Description *description, long m, long M) {
  if (m == UNSET && M == UNSET) return DIMSAT_OK;
  size_t line = m != UNSET ? description->lines.m : description->lines.M;
  if (!description_has_sizes(description) && description->family)
    return DESCRIPTION_REFUSE(description, line, "family %s has no sizes, so m and M do not apply",
                              description->family->name);
  if (!description_has_sizes(description))
    return DESCRIPTION_REFUSE(description, line,
                              "m and M need sizes: write each concept as {row: \"01\", size: 2}");
  if (description->M != UNSET && (description->hypotheses || description->all_hypotheses))
    return DESCRIPTION_REFUSE(description, description->lines.M,
                              "give either M or \"hypotheses\", not both");
  if (m == UNSET)
    return DESCRIPTION_REFUSE(description, line,
                              "M is less than m, which has no bound unless it is given");
  if (M != UNSET && M < m)
    return DESCRIPTION_REFUSE(description, description->lines.M, "M is less than m: %ld < %ld", M,
                              m);
  return DIMSAT_OK;
}

Status description_check(const Description *description) {
  TRY(description_check_domain(description));
  TRY(description_check_bounds(description, description->m, description->M));
  return description->hypotheses ? description_check(description->hypotheses) : DIMSAT_OK;
}

bool description_is_empty(const Description *description) {
  return !description->family && !listing_count(&description->listed) &&
         !description->sets.ends.count;
}

static bool changes_rows(const Description *description) {
  if (description->under_intersection || description->under_union) return true;
  return description->close_under.count || listing_count(&description->without) ||
         description->subdomain.count;
}

bool description_is_plain_family(const Description *description) {
  return description->family && !description->lines.domain && !description->hypotheses &&
         !description->all_hypotheses && !changes_rows(description);
}

bool description_may_be_sparse(const Description *description) {
  if (description->hypotheses || description->targets) return false;
  if (changes_rows(description)) return false;
  return description->family ? description->family->list_sparse != NULL
                             : description->sets.ends.count > 0;
}

bool description_has_sizes(const Description *description) {
  return description->family ? description->family->greatest_size != NULL
                             : description->listed.sized || description->sets.sized;
}

long description_greatest_size(const Description *description) {
  if (!description_has_sizes(description)) return UNSET;
  if (description->family) return (long)description->family->greatest_size(family_n(description));
  uint32_t greatest = 0;
  for (size_t i = 0; i < description->listed.sizes.count; i++)
    greatest = MAX(greatest, description->listed.sizes.at[i]);
  for (size_t i = 0; i < description->sets.ends.count; i++)
    greatest = MAX(greatest, (uint32_t)description->sets.ends.at[i].size);
  return (long)greatest;
}

Request description_request(const Description *description, long bound) {
  long greatest = MAX(description_greatest_size(description), 0);
  return (Request){.family = description->family,
                   .parameters = &description->parameters,
                   .n = family_n(description),
                   .points = description_points(description),
                   .bound = (size_t)(bound == UNSET ? greatest : MIN(bound, greatest)),
                   .bounded = bound != UNSET};
}

double description_most_concepts(const Description *description, long bound) {
  if (!description->family)
    return (double)(listing_count(&description->listed) + description->sets.ends.count);
  Request request = description_request(description, bound);
  double most = description->family->census(&request).most;
  bool automata = description->family == &family_dfa || description->family == &family_nfa;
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

Status description_domain(Arena *arena, const Description *description, Points *out) {
  *out = (Points){.count = description_points(description)};
  if (description->domain.names.list.count)
    return points_new(arena, out->count, description->domain.names.list.at, out);
  if (description->domain.numbers) return name_numbered_points(arena, &description->domain, out);
  if (description->targets) return description_domain(arena, description->targets, out);
  if (description->family && description->family->shape == SHAPE_WORDS)
    return name_words(arena, family_n(description), out);
  if (description->family && description->family->shape == SHAPE_GRID)
    return points_of_grid(arena, family_n(description), out);
  return DIMSAT_OK;
}
