/* The classes that one description gives as its n, m and M run through ranges. */
#include "input/ranges.h"

#include "base/text.h"

enum { MAX_RANGE_CLASSES = 100000 }; /* more than anyone reads, so a longer range is a typo */

static Status check_range(Run *run, DimsatRange range) {
  bool runs_upwards = 0 <= range.first && range.first <= range.last && range.last <= INT32_MAX;
  if (!range.varies || runs_upwards) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "the range %ld..%ld does not run upwards within 0..%d",
                  range.first, range.last, INT32_MAX);
}

static double range_length(DimsatRange range) {
  return range.varies ? (double)(range.last - range.first) + 1 : 1;
}

static DimsatRange range_or(DimsatRange range, long fixed) {
  return range.varies ? range : (DimsatRange){.first = fixed, .last = fixed};
}

static Status check_ranges(const Description *description, const DimsatRanges *ranges) {
  Run *run = description->run;
  TRY(check_range(run, ranges->n));
  TRY(check_range(run, ranges->m));
  TRY(check_range(run, ranges->M));
  double classes = range_length(ranges->n) * range_length(ranges->m) * range_length(ranges->M);
  if (classes > MAX_RANGE_CLASSES)
    return run_fail(run, DIMSAT_TOO_LARGE, "the ranges are over the limit of %d classes",
                    MAX_RANGE_CLASSES);
  long least_m = range_or(ranges->m, description->m).first;
  long greatest_M = range_or(ranges->M, description->M).last;
  if (greatest_M == UNSET || greatest_M >= least_m) return DIMSAT_OK;
  return run_fail(run, DIMSAT_INVALID, "the ranges are empty, because M is always below m");
}

ClassSizes description_sizes(const Description *description) {
  const Parameters *parameters = &description->parameters;
  return (ClassSizes){.n = parameters->given & PARAMETER_N ? (long)parameters->n : UNSET,
                      .m = description->m,
                      .M = description->M == UNSET ? description->m : description->M};
}

/* "n=4 m=2 M=3" */
typedef struct {
  char text[80];
} SizesName;

static void name_size(SizesName *name, const char *key, long value) {
  if (value == UNSET) return;
  size_t used = strlen(name->text);
  snprintf(name->text + used, sizeof name->text - used, "%s%s=%ld", used ? " " : "", key, value);
}

static SizesName name_sizes(ClassSizes sizes) {
  SizesName name = {0};
  name_size(&name, "n", sizes.n);
  name_size(&name, "m", sizes.m);
  name_size(&name, "M", sizes.M);
  return name;
}

static Status visit_bounds(Description *description, DimsatRange of_m, DimsatRange of_M,
                           DimsatSizeVisitor visit, void *user) {
  for (long m = of_m.first; m <= of_m.last; m++)
    for (long M = of_M.first; M <= of_M.last; M++) {
      if (M != UNSET && M < m) continue;
      description->m = m;
      description->M = M;
      TRY(visit(user, name_sizes(description_sizes(description)).text));
    }
  return DIMSAT_OK;
}

Status dimsat_each_size(Description *description, const DimsatRanges *ranges,
                        DimsatSizeVisitor visit, void *user) {
  if (!description) return DIMSAT_INVALID;
  REQUIRE(description->run, ranges && visit);
  if (!ranges_vary(ranges)) return visit(user, "");
  TRY(check_ranges(description, ranges));
  long given_m = description->m;
  long given_M = description->M;
  DimsatRange of_n = range_or(ranges->n, 0);
  DimsatRange of_m = range_or(ranges->m, given_m);
  DimsatRange of_M = range_or(ranges->M, given_M);
  Status status = DIMSAT_OK;
  for (long n = of_n.first; n <= of_n.last && !status; n++) {
    if (of_n.varies) status = dimsat_set(description, "n", numeral_of((uint64_t)n).text);
    if (!status) status = visit_bounds(description, of_m, of_M, visit, user);
  }
  description->m = given_m;
  description->M = given_M;
  return status;
}
