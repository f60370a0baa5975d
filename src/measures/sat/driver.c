/* The search alone, the solver alone, or the two in turns. */
#include "measures/sat/driver.h"

#include "measures/cnf.h"
#include "measures/sat/engine.h"
#include "measures/sat/turns.h"

/* Encodings read rows. */
static bool has_formula(const Analysis *analysis, const Measure *measure) {
  return measure->cnf && !analysis->cls->sparse && !measure_asks_oracle(measure, analysis->cls);
}

/* Whether one solver can be asked one bound after another. */
static bool is_incremental(const MeasureCnf *cnf) { return cnf->lazy || !cnf->write_bound; }

unsigned engine_of(const Analysis *analysis, const Measure *measure) {
  bool is_asked = analysis->run->settings.engine == DIMSAT_ENGINE_SAT;
  return is_asked && has_formula(analysis, measure) ? ENGINE_SAT : ENGINE_SEARCH;
}

Status narrow_by_engine(Analysis *analysis, Goal goal, Result *result) {
  const Measure *measure = result->measure;
  const MeasureCnf *cnf = measure->cnf;
  if (!has_formula(analysis, measure) || cnf->by_own_narrow || !is_incremental(cnf))
    return measure->narrow(analysis, goal, result);
  if (engine_of(analysis, measure) == ENGINE_SAT)
    return (cnf->narrow_picks_engine ? measure->narrow : narrow_by_sat)(analysis, goal, result);
  return narrow_in_turns(measure->narrow, analysis, goal, result);
}
