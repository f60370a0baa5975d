/* Chooses how to hunt, and reports what was searched. */
#include "hunt/hunt.h"

#include "commands/report/class_file.h"
#include "commands/report/hunt.h"
#include "commands/report/shard.h"
#include "input/points.h"

/* Raise it when the order of an enumeration changes, so that old shards are not merged with new. */
enum { ORDER_VERSION = 1 };
enum { LOCAL_SECONDS = 60 };
/* So many classes take less time to examine than a hard formula about them does to solve. */
enum { SHORT_LIST = 1 << 12 };

typedef enum { SMALL_CLASSES, INVARIANT_CLASSES, FORMULA, LOCAL_SEARCH } Method;

Status hunt_open(Arena *arena, const DimsatHunt *asked, Hunt *out) {
  Run *run = arena->run;
  *out = (Hunt){.arena = arena, .asked = *asked, .invariance = group_trivial(asked->points)};
  if (!asked->points) return run_fail(run, DIMSAT_INVALID, "a hunt needs at least one point");
  TRY(class_check_limits(run, (double)asked->points, 1));
  TRY(blame(run, "claim", 0, claim_parse(arena, asked->claim, &out->claim)));
  for (size_t i = 0; i < out->claim->variable_count; i++) {
    Variable variable = out->claim->variables[i];
    if (variable.kind >= VARIABLE_N && !variable.measure)
      return run_fail(run, DIMSAT_INVALID,
                      "the classes of a hunt have no parameter %s; their counts are points, "
                      "targets and hypotheses",
                      variable.name);
  }
  Points points;
  TRY(points_new(arena, asked->points, NULL, &points));
  for (size_t i = 0; i < asked->invariant_count; i++)
    TRY(permutation_parse(arena, &points, asked->invariant_under[i], &out->invariance));
  return DIMSAT_OK;
}

const char *hunt_invariance_text(const Hunt *hunt) {
  const char *text = "";
  for (size_t i = 0; text && i < hunt->asked.invariant_count; i++)
    text =
        arena_print(hunt->arena, "%s%s%s", text, i ? " and " : "", hunt->asked.invariant_under[i]);
  return text;
}

static size_t census_points(const Hunt *hunt) {
  return hunt->asked.pairs ? CENSUS_PAIR_POINTS : CENSUS_POINTS;
}

/* Sets the method as it goes, so that an early stop leaves one to report. */
static Status choose_method(Hunt *hunt, Method *method) {
  const DimsatHunt *asked = &hunt->asked;
  size_t invariant = 0;
  if (asked->invariant_count) TRY(count_invariant_classes(hunt, &invariant));
  bool listable = asked->invariant_count ? invariant > 0 : asked->points <= census_points(hunt);
  if (listable) *method = asked->invariant_count ? INVARIANT_CLASSES : SMALL_CLASSES;
  if (asked->shard.count && !listable)
    return run_fail(hunt->arena->run, DIMSAT_INVALID,
                    "only a hunt that goes through a list of classes has shards: up to %d points, "
                    "or %d with --pairs; give a local search other seeds instead",
                    CENSUS_POINTS, CENSUS_PAIR_POINTS);
  bool by_sat = hunt->arena->run->settings.engine == DIMSAT_ENGINE_SAT;
  if (asked->shard.count || (asked->points <= census_points(hunt) && listable && !by_sat))
    return DIMSAT_OK;
  UnknownClass unknown;
  TRY(hunt_boxes(hunt, asked->points, &unknown));
  bool slower =
      invariant && invariant <= SHORT_LIST && !by_sat && unknown_class_needs_plan(&unknown);
  if (unknown.points && !slower) *method = FORMULA;
  return DIMSAT_OK;
}

static Status search(Hunt *hunt, Method method) {
  Run *run = hunt->arena->run;
  if (method == SMALL_CLASSES) return hunt_small_classes(hunt, hunt->asked.points);
  /* A look at the tiny classes costs next to nothing, and gives the smallest counterexamples. */
  bool beyond = !hunt->asked.invariant_count && hunt->asked.points > census_points(hunt);
  size_t tiny = beyond ? census_points(hunt) - 1 : 0;
  TRY(hunt_small_classes(hunt, tiny));
  if (hunt->found.targets) return DIMSAT_OK;
  bool endless = method == LOCAL_SEARCH && run->settings.seconds <= 0;
  if (endless)
    run_note(run, "searching locally for %d s; --time sets another limit", LOCAL_SECONDS);
  Run limited = run_child(run, endless ? LOCAL_SECONDS : 0);
  Status status = method == LOCAL_SEARCH ? hunt_locally(hunt, &limited, NONE)
                  : method == FORMULA    ? hunt_by_sat(hunt, tiny)
                                         : hunt_invariant_classes(hunt);
  /* A shard's counterexample must be the one at its rank. */
  if (!status && hunt->found.targets && method != INVARIANT_CLASSES) {
    status = hunt_shrink(hunt, &limited);
    if (stopped_early(status)) return DIMSAT_OK;
  }
  if (status == DIMSAT_TIMEOUT && endless) return run_fail(run, status, "out of time");
  return status;
}

static const char *scope_text(const Hunt *hunt, Method method) {
  const DimsatHunt *asked = &hunt->asked;
  const char *maps = hunt_invariance_text(hunt);
  const char *how = method == SMALL_CLASSES ? ", up to permuting points and flipping labels"
                    : method == FORMULA     ? ", by SAT"
                    : method == INVARIANT_CLASSES
                        ? ""
                        : arena_print(hunt->arena, ", by local search with seed %llu",
                                      (unsigned long long)asked->seed);
  if (!maps || !how) return NULL;
  return arena_print(
      hunt->arena, "%s %s on %s %zu point%s%s%s%s", method == LOCAL_SEARCH ? "some" : "all",
      asked->pairs ? "pairs (C, H)" : "classes with H = C",
      asked->invariant_count ? "exactly" : "at most", asked->points, asked->points == 1 ? "" : "s",
      asked->invariant_count ? " that are invariant under " : "", maps, how);
}

static Status report_hunt(const Hunt *hunt, Method method, bool finished, Report **out) {
  TRY(report_new(hunt->arena->run, out));
  Report *report = *out;
  const char *scope = report_checked(report, scope_text(hunt, method));
  Class cls = class_view(&hunt->found.rows, hunt->found.targets, false);
  ClassFile file = {.cls = &cls, .refutes = hunt->claim->text};
  HuntOutcome outcome = {.scope = scope,
                         .classes = hunt->classes,
                         .exhaustive = finished && method != LOCAL_SEARCH,
                         .counterexample =
                             hunt->found.targets ? class_file_data(report, file) : json_null()};
  report_hunt_outcome(report, outcome);
  DimsatShard shard = hunt->asked.shard;
  if (!shard.count) return DIMSAT_OK;
  if (hunt->found.targets)
    report_put(report, report_data(report), "rank", json_integer((json_int_t)hunt->rank));
  const char *question = arena_print(hunt->arena, "%s, on %s", hunt->claim->text, scope);
  shard_stamp(report, (ShardStamp){"hunt", report_checked(report, question), ORDER_VERSION,
                                   shard.index, shard.count, finished});
  return DIMSAT_OK;
}

static Status run_hunt(Arena *arena, const DimsatHunt *asked, bool *found, Report **out) {
  Hunt hunt;
  Method method = LOCAL_SEARCH;
  TRY(hunt_open(arena, asked, &hunt));
  Status status = choose_method(&hunt, &method);
  if (!status) status = search(&hunt, method);
  if (status && !stopped_early(status)) return status;
  *found = hunt.found.targets;
  if (!status && !*found && hunt.ties)
    status =
        run_fail(arena->run, DIMSAT_TIMEOUT,
                 "undecided: on %zu classes the two sides are too close to tell apart", hunt.ties);
  TRY(report_hunt(&hunt, method, !status, out));
  return status;
}

Status dimsat_hunt(Run *run, const DimsatHunt *asked, bool *found, Report **out) {
  Arena arena = arena_open(run);
  *found = false;
  *out = NULL;
  Status status = run_hunt(&arena, asked, found, out);
  arena_close(&arena);
  return status;
}
