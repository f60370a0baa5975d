/* Looking measures up, by name and by group. */
#include "measures/table.h"

#include "measures/cnf.h"
#include "measures/suggestion.h"

#define ADDRESS_OF_MEASURE(NAME) &(NAME),
const Measure *const MEASURES[MEASURE_COUNT + 1] = {FOR_EACH_MEASURE(ADDRESS_OF_MEASURE) NULL};

static const char *const GROUP_NAMES[] = {
    [MEASURES_OF_CONSISTENCY] = "consistency", [MEASURES_OF_TEACHING] = "teaching",
    [MEASURES_OF_QUERIES] = "queries",         [MEASURES_OF_SHATTERING] = "shattering",
    [MEASURES_OF_COMPRESSION] = "compression", [MEASURES_OF_SHAPE] = "shape"};

static bool is_named(const Measure *measure, const char *name) {
  if (strcmp(name, measure->name) == 0) return true;
  return measure->alias && strcmp(name, measure->alias) == 0;
}

static Status refuse_name(Run *run, const char *name) {
  Spelling spelling = {.typed = name};
  for (size_t i = 0; i < MEASURE_COUNT; i++) spelling_offer_measure(&spelling, MEASURES[i]);
  return run_fail(run, DIMSAT_INVALID, "unknown measure \"%s\"%s", name, spelling.hint);
}

Status measure_find(Run *run, const char *name, const Measure **out) {
  for (size_t i = 0; i < MEASURE_COUNT; i++) {
    *out = MEASURES[i];
    if (is_named(*out, name)) return DIMSAT_OK;
  }
  *out = NULL;
  return refuse_name(run, name);
}

bool measure_list_has(const MeasureList *list, const Measure *measure) {
  for (size_t i = 0; i < list->count; i++)
    if (list->at[i] == measure) return true;
  return false;
}

void measure_list_add(MeasureList *list, const Measure *measure) {
  if (measure_list_has(list, measure)) return;
  assert(list->count < MEASURE_COUNT);
  list->at[list->count++] = measure;
}

MeasureList measures_where(bool (*has)(const Measure *measure)) {
  MeasureList list = {0};
  for (size_t i = 0; i < MEASURE_COUNT; i++)
    if (has(MEASURES[i])) measure_list_add(&list, MEASURES[i]);
  return list;
}

static bool is_covered_by(const Measure *measure, const char *name) {
  if (is_named(measure, name)) return true;
  if (strcmp(name, GROUP_NAMES[measure->group]) == 0) return true;
  return strcmp(name, "all") == 0 && measure->group <= MEASURES_OF_SHATTERING;
}

static Status add_named(Run *run, const char *name, MeasureList *list) {
  bool known = false;
  for (size_t i = 0; i < MEASURE_COUNT; i++) {
    if (!is_covered_by(MEASURES[i], name)) continue;
    measure_list_add(list, MEASURES[i]);
    known = true;
  }
  return known ? DIMSAT_OK : refuse_name(run, name);
}

static bool is_default(const Measure *measure) { return measure->by_default; }

Status measure_list_parse(Run *run, const char *names, MeasureList *out) {
  static const char SEPARATORS[] = ", ";
  enum { LONGEST_NAME = 64 }; /* far longer than any measure's, so a cut name is still unknown */
  *out = names ? (MeasureList){0} : measures_where(is_default);
  while (names && *names) {
    size_t length = strcspn(names, SEPARATORS);
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%.*s", (int)MIN(length, sizeof name), names);
    if (length) TRY(add_named(run, name, out));
    names += length;
    names += strspn(names, SEPARATORS);
  }
  return out->count ? DIMSAT_OK : run_fail(run, DIMSAT_INVALID, "no measure is named");
}

const char *measure_list_text(Arena *arena, const MeasureList *list) {
  const char *text = list->count ? list->at[0]->name : "";
  for (size_t i = 1; text && i < list->count; i++) {
    const char *separator = i + 1 < list->count ? ", " : " and ";
    text = arena_print(arena, "%s%s%s", text, separator, list->at[i]->name);
  }
  return text;
}

bool dimsat_measure_info(size_t index, const char **name, const char **summary) {
  if (index >= MEASURE_COUNT) return false;
  if (name) *name = MEASURES[index]->name;
  if (summary) *summary = MEASURES[index]->summary;
  return true;
}

static DimsatBoundKind bound_with_formula(const Measure *measure) {
  if (!measure->cnf) return DIMSAT_NO_BOUND;
  return measure->cnf->at_most ? DIMSAT_AT_MOST : DIMSAT_AT_LEAST;
}

bool dimsat_measure_properties(size_t index, DimsatMeasureProperties *out) {
  if (index >= MEASURE_COUNT || !out) return false;
  const Measure *measure = MEASURES[index];
  *out = (DimsatMeasureProperties){.name = measure->name,
                                   .alias = measure->alias,
                                   .summary = measure->summary,
                                   .group = GROUP_NAMES[measure->group],
                                   .by_default = measure->by_default,
                                   .depends_on_h = measure->depends_on_h,
                                   .may_be_fraction = measure->may_be_fraction,
                                   .may_be_infinite = measure->may_be_infinite,
                                   .has_proofs = measure->prove_lower,
                                   .shardable = measure->shardable,
                                   .has_hunt_formula = measure->unknown_class != NULL,
                                   .formula = bound_with_formula(measure),
                                   .quantifiable = measure->cnf && measure->cnf->quantifiable};
  return true;
}
