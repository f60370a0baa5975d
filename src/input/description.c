/* Making, changing and checking descriptions. */
#include "input/description.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

static const char *const PARAMETER_NAMES[] = {"n",    "count",      "density",
                                              "seed", "generators", "edges"};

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
  const Family *family;
  *out = NULL;
  TRY(family_find(run, name, &family));
  TRY(description_new(run, out));
  (*out)->family = family;
  return DIMSAT_OK;
}

Status description_blame(const Description *description, size_t line, Status status) {
  return blame(description->run, description->path, line, status);
}

static Status parse_whole(Run *run, const char *key, const char *text, uint64_t least,
                          uint64_t greatest, uint64_t *out) {
  if (text_to_number(text, greatest, out) && *out >= least) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "%s must be a whole number from %ju to %ju, not \"%s\"", key,
                  (uintmax_t)least, (uintmax_t)greatest, excerpt(text).text);
}

static Status parse_density(Run *run, const char *text, double *out) {
  char *end;
  *out = strtod(text, &end);
  if (*text && !*end && *out >= 0 && *out <= 1) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "density must be a number from 0 to 1, not \"%s\"",
                  excerpt(text).text);
}

Status description_set_number(Description *d, const char *key, Text value) {
  Parameters *parameters = &d->parameters;
  uint64_t number;
  if (!strcmp(key, "m") || !strcmp(key, "M")) {
    TRY(parse_whole(d->run, key, value.text, 0, INT_MAX, &number));
    *(*key == 'm' ? &d->m : &d->M) = (long)number;
    *(*key == 'm' ? &d->lines.m : &d->lines.M) = value.line;
  } else if (!strcmp(key, "n")) {
    TRY(parse_whole(d->run, key, value.text, 1, INT_MAX, &number));
    parameters->n = (size_t)number;
    parameters->given |= PARAMETER_N;
    d->lines.n = value.line;
  } else if (!strcmp(key, "count")) {
    TRY(parse_whole(d->run, key, value.text, 1, UINT32_MAX, &number));
    parameters->count = (size_t)number;
    parameters->given |= PARAMETER_COUNT;
  } else if (!strcmp(key, "seed")) {
    TRY(parse_whole(d->run, key, value.text, 0, UINT64_MAX, &parameters->seed));
    parameters->given |= PARAMETER_SEED;
  } else if (!strcmp(key, "density")) {
    TRY(parse_density(d->run, value.text, &parameters->density));
    parameters->given |= PARAMETER_DENSITY;
  } else {
    return run_fail(d->run, DIMSAT_INVALID, "\"%s\" cannot be set", excerpt(key).text);
  }
  return DIMSAT_OK;
}

Status dimsat_set(Description *description, const char *key, const char *value) {
  if (!strcmp(key, "subdomain")) {
    Texts names = {0};
    TRY(texts_split(&description->arena, (Text){value, 0}, ",", &names));
    if (!names.count) return run_fail(description->run, DIMSAT_INVALID, "the subdomain is empty");
    description->subdomain = names;
    description->lines.subdomain = 0;
    return DIMSAT_OK;
  }
  TRY(description_set_number(description, key, (Text){value, 0}));
  /* A family of hypotheses follows the new number of points. */
  if (!strcmp(key, "n") && description->hypotheses)
    description->hypotheses->parameters.given &= ~(unsigned)PARAMETER_N;
  return DIMSAT_OK;
}

static double shape_points(Shape shape, size_t n) {
  return shape == SHAPE_WORDS ? exp2((double)n) : (double)n * (double)(shape == SHAPE_GRID ? n : 1);
}

/* The points that something other than n has fixed, or 0. */
static size_t fixed_points(const Description *d) {
  return d->domain.count || !d->targets ? d->domain.count : description_points(d->targets);
}

static size_t family_n(const Description *d) {
  if (d->parameters.given & PARAMETER_N) return d->parameters.n;
  size_t n = 1, points = fixed_points(d);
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
  return DESCRIPTION_REFUSE(
      d, d->lines.source, "family %s %s \"%s\"%s", family->name, missing ? "needs" : "takes no",
      name, missing >= PARAMETER_GENERATORS && !d->path ? ", which a class file can give" : "");
}

static Status check_points(const Description *d) {
  size_t line = d->lines.n ? d->lines.n : d->lines.source;
  if (d->family)
    TRY(description_blame(
        d, line, class_check_limits(d->run, shape_points(d->family->shape, family_n(d)), 1)));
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

bool description_is_plain_family(const Description *d) {
  return d->family && !d->lines.domain && !d->hypotheses && !d->all_hypotheses &&
         !d->subdomain.count && !d->close_under.count;
}

bool description_has_sizes(const Description *d) {
  return d->family ? d->family->greatest_size != NULL : d->listed.sized;
}

long description_greatest_size(const Description *d) {
  if (!description_has_sizes(d)) return UNSET;
  if (d->family) return (long)d->family->greatest_size(family_n(d));
  uint32_t greatest = 0;
  for (size_t i = 0; i < d->listed.sizes.count; i++)
    greatest = MAX(greatest, d->listed.sizes.at[i]);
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
  if (!d->family) return (double)listing_count(&d->listed);
  Request request = description_request(d, bound);
  double most = d->family->census(&request).most;
  bool automata = d->family == &family_dfa || d->family == &family_nfa;
  return automata ? most : fmin(most, exp2((double)request.points));
}

Status description_domain(Arena *arena, const Description *d, Points *out) {
  *out = (Points){.count = description_points(d)};
  if (d->domain.names.list.count)
    return points_new(arena, out->count, d->domain.names.list.at, out);
  if (d->targets) return description_domain(arena, d->targets, out);
  if (!d->family || d->family->shape != SHAPE_WORDS) return DIMSAT_OK;
  size_t n = family_n(d);
  char word[WORD_BITS] = {0};
  for (out->count = 0; out->count < word_bit(n);) {
    for (size_t i = 0; i < n; i++) word[i] = (char)('0' + (out->count >> (n - 1 - i) & 1));
    TRY(points_add(arena, out, word));
  }
  return DIMSAT_OK;
}
