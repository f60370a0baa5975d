/* A query's variable implies the formula's literal for its bound. Where a bound is clauses and not
 * a literal, the variable guards each of them. */
#include "measures/cnf_series.h"

BoundSeries bound_series_open(BoundFormula *formula, size_t strongest) {
  size_t most = (size_t)value_ceiling(result_without_search(formula->measure, formula->cls).upper);
  if (formula->measure->cnf->at_most) {
    formula->bound = MIN(formula->bound, most);
    return (BoundSeries){.formula = formula, .strongest = MIN(strongest, formula->bound)};
  }
  formula->bound = MAX(formula->bound, 1);
  if (strongest) most = MIN(most, strongest);
  return (BoundSeries){.formula = formula, .strongest = MAX(most, formula->bound)};
}

typedef struct {
  Arena *arena;
  Sink sink;
  Literal guard;
  VECTOR(Literal) clause;
} GuardedSink;

static Status write_guarded(void *target, const Literal *literals, size_t count) {
  GuardedSink *guarded = target;
  TRY(RESERVE(guarded->arena, guarded->clause, count + 1));
  for (size_t i = 0; i < count; i++) guarded->clause.at[i] = literals[i];
  guarded->clause.at[count] = -guarded->guard;
  return guarded->sink.clause(guarded->sink.target, guarded->clause.at, count + 1);
}

static Status write_guarded_bound(BoundSeries *series, size_t query, size_t bound) {
  BoundFormula single = *series->formula;
  single.bound = bound;
  single.kept = series->kept[query];
  Cnf *cnf = single.formula.cnf;
  GuardedSink guarded = {
      .arena = cnf->arena, .sink = cnf->sink, .guard = block_at(series->queries, query)};
  assert(guarded.sink.clause);
  cnf->sink = (Sink){.clause = write_guarded, .target = &guarded};
  Status status = single.measure->cnf->write_bound(&single);
  cnf->sink = guarded.sink;
  series->kept[query] = single.kept;
  return status;
}

static size_t bound_of_query(const BoundSeries *series, size_t query) {
  bool at_most = series->formula->measure->cnf->at_most;
  return at_most ? series->strongest + query : series->strongest - query;
}

static Status write_series(void *context, Cnf *cnf) {
  BoundSeries *series = context;
  BoundFormula *formula = series->formula;
  const MeasureCnf *recipe = formula->measure->cnf;
  size_t count =
      1 + MAX(series->strongest, formula->bound) - MIN(series->strongest, formula->bound);
  if (!series->kept) series->kept = NEW(formula->arena, const void *, count);
  if (!series->kept) return DIMSAT_NO_MEMORY;
  /* The value is then known, and is the only bound in the series. */
  bool is_trivial = bound_holds_without_witness(formula);
  assert(!is_trivial || count == 1);
  if (!is_trivial) TRY(recipe->encoding(cnf, formula->cls, formula->symmetry, &formula->formula));
  series->queries = cnf_block(cnf, count, "query i is asked");
  for (size_t query = 0; query < count && !is_trivial && !cnf->status; query++) {
    size_t bound = bound_of_query(series, query);
    if (recipe->write_bound) {
      TRY(write_guarded_bound(series, query, bound));
    } else {
      Literal holds = formula->formula.bound(&formula->formula, bound);
      CLAUSE(cnf, -block_at(series->queries, query), holds);
    }
  }
  return cnf->status;
}

Status bound_series_export(BoundSeries *series, Export *export) {
  const Measure *measure = series->formula->measure;
  export->write = write_series;
  export->context = series;
  export->queries = &series->queries;
  export->header = arena_print(
      series->formula->arena,
      "%sthe formula is solved under each query in turn, and query i asks whether %s %s %zu %s i\n",
      export->header, measure->name, measure->cnf->at_most ? "<=" : ">=", series->strongest,
      measure->cnf->at_most ? "+" : "-");
  return export->header ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

void bound_series_take_model(const BoundSeries *series, Model model) {
  size_t query = 0;
  while (query + 1 < series->queries.count && !model_holds(model, block_at(series->queries, query)))
    query++;
  series->formula->bound = bound_of_query(series, query);
}
