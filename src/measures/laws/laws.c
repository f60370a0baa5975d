/* A decomposition is sought once, when a measure that has a law for it is first narrowed. */
#include "measures/laws/laws.h"

#include "base/tuning/structure.h"
#include "measures/steps.h"

typedef enum { AS_PRODUCT, AS_SUM, DECOMPOSITION_KINDS } DecompositionKind;

struct LawCache {
  AnalysedParts *parts[DECOMPOSITION_KINDS][2]; /* by whether H is left out; or NULL */
};

static void close_parts(void *resource) {
  AnalysedParts *parts = resource;
  for (size_t p = 0; p < parts->decomposition.count; p++) analysis_close(&parts->analyses[p]);
}

Status parts_analyse(Analysis *whole, Decomposition decomposition, AnalysedParts **out) {
  AnalysedParts *parts = NEW(&whole->arena, AnalysedParts, 1);
  Analysis *analyses = NEW(&whole->arena, Analysis, decomposition.count);
  if (!parts || !analyses) return DIMSAT_NO_MEMORY;
  for (size_t p = 0; p < decomposition.count; p++)
    analyses[p] = analysis_open(whole->run, &decomposition.parts[p].cls);
  *parts = (AnalysedParts){.whole = whole, .decomposition = decomposition, .analyses = analyses};
  TRY(arena_defer(&whole->arena, close_parts, parts));
  *out = parts;
  return DIMSAT_OK;
}

Status part_narrow(AnalysedParts *parts, size_t part, const Measure *measure, Goal goal) {
  Analysis *analysis = &parts->analyses[part];
  /* Silent, because a part's bounds are not those of the class. */
  Run silent = run_child(parts->whole->run, 0);
  analysis->run = &silent;
  analysis->arena.run = &silent;
  analysis->call = parts->whole->call;
  Status status = analysis_narrow(analysis, measure, goal);
  analysis->call = NULL;
  analysis->run = parts->whole->run;
  analysis->arena.run = parts->whole->run;
  return status;
}

Goal goal_for_term(Goal goal, TotalBounds total, const Result *term) {
  int64_t others_lower = total.lower - value_floor(term->lower);
  int64_t others_upper = total.upper - value_ceiling(term->upper);
  return (Goal){.floor = MAX(goal.floor - others_upper, GOAL_EXACT.floor),
                .ceiling = goal.ceiling - others_lower};
}

static double labels_of(const Class *cls) {
  return (double)cls->points * (double)cls->hypotheses.count;
}

static bool is_lopsided(const Class *cls, const Decomposition *sum) {
  for (size_t p = 0; p < sum->count; p++)
    if (labels_of(&sum->parts[p].cls) > LARGEST_SUMMAND_SHARE * labels_of(cls)) return true;
  return false;
}

static Status decompose(Analysis *analysis, DecompositionKind kind, bool without_h,
                        AnalysedParts **out) {
  const Class *cls = analysis->cls;
  Class kept = class_view(&cls->hypotheses, cls->targets.count, without_h || cls->all_hypotheses);
  Decomposition found;
  if (kind == AS_PRODUCT) {
    TRY(decompose_product(&analysis->arena, &kept, &found));
  } else {
    TRY(decompose_sum(&analysis->arena, &kept, &found));
    if (is_lopsided(&kept, &found)) found = (Decomposition){0};
  }
  return parts_analyse(analysis, found, out);
}

static Status try_law(Analysis *analysis, DecompositionKind kind, Law *law, Goal goal,
                      Result *result, bool *applies) {
  if (!analysis->law_cache) analysis->law_cache = NEW(&analysis->arena, struct LawCache, 1);
  if (!analysis->law_cache) return DIMSAT_NO_MEMORY;
  const Class *cls = analysis->cls;
  bool without_h = !result->measure->depends_on_h && cls->hypotheses.count > cls->targets.count;
  AnalysedParts **parts = &analysis->law_cache->parts[kind][without_h];
  if (!*parts) TRY(decompose(analysis, kind, without_h, parts));
  *applies = (*parts)->decomposition.count > 0;
  if (!*applies) return DIMSAT_OK;
  TRY(law(*parts, goal, result));
  return step_record(analysis, (Step){.method = kind == AS_PRODUCT ? "product" : "sum"});
}

Status laws_narrow(Analysis *analysis, Goal goal, Result *result) {
  const Measure *measure = result->measure;
  const Class *cls = analysis->cls;
  if (cls->sparse) return DIMSAT_OK;
  if (cls->points * cls->targets.count < FEWEST_LABELS_FOR_LAWS) return DIMSAT_OK;
  if (result_meets(result, goal)) return DIMSAT_OK;
  /* The SAT engine is a second opinion, and so relies on no law. */
  if (analysis->run->settings.engine == DIMSAT_ENGINE_SAT) return DIMSAT_OK;
  bool applies = false;
  if (measure->product_law)
    TRY(try_law(analysis, AS_PRODUCT, measure->product_law, goal, result, &applies));
  if (measure->sum_law && !applies)
    TRY(try_law(analysis, AS_SUM, measure->sum_law, goal, result, &applies));
  return DIMSAT_OK;
}
