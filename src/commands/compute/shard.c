/* One share of the search, as a file for merge. Its "measures" hold for the whole class, so that no
 * reader takes a share's bound for the value. "shares" has what holds for this share alone. */
#include "commands/report/shard.h"

#include "commands/compute/computation.h"
#include <inttypes.h>

/* The share's lower bound holds for the class, but its upper bound does not. */
static Result result_for_class(Analysis *analysis, const Measure *measure) {
  Result whole = *analysis_result(analysis, measure);
  if (analysis->shard.count == 1) return whole;
  Analysis unsearched = analysis_open(analysis->run, analysis->cls);
  whole.upper = analysis_result(&unsearched, measure)->upper;
  analysis_close(&unsearched);
  return whole;
}

static json_t *share_data(Report *report, const Class *cls, const Result *result) {
  assert(result->upper.denominator == 1); /* shard format 1 has whole numbers */
  json_t *data = json_object();
  report_put(report, data, "upper", json_integer(result->upper.numerator));
  report_put(report, data, "split",
             result->split_hash ? hash_data(result->split_hash) : json_null());
  /* Merge has no class to explain a witness with. */
  ReportMark start = report_mark(report);
  report_witness(report, cls, result);
  report_put(report, data, "explanation", json_string(report_prose(report) + start.prose_length));
  return data;
}

/* The same in whatever order the measures were named. */
static const char *question_text(Computation *computation, const Class *cls) {
  Report *report = computation->report;
  const char *names = "";
  for (size_t i = 0; i < MEASURE_COUNT; i++)
    if (measure_list_has(&computation->measures, MEASURES[i]))
      names = report_text(report, "%s%s%s", names, *names ? "," : "", MEASURES[i]->name);
  const char *engine = computation->run->settings.engine == DIMSAT_ENGINE_SAT ? "sat" : "auto";
  return report_text(report, "%s of class %016" PRIx64 ", engine %s", names, class_hash(cls),
                     engine);
}

void put_shard(Computation *computation, Analysis *analysis, bool finished) {
  const Class *cls = analysis->cls;
  Report *report = computation->report;
  json_t *data = report_data(report);
  if (cls->name) report_put(report, data, "name", json_string(cls->name));
  report_class_counts(report, data, cls);
  json_t *measures = report_put(report, data, "measures", json_object());
  json_t *shares = report_put(report, data, "shares", json_object());
  for (size_t i = 0; i < computation->measures.count; i++) {
    const Measure *measure = computation->measures.at[i];
    Result whole = result_for_class(analysis, measure);
    report_put(report, measures, measure->name, result_data(report, cls, &whole));
    report_put(report, shares, measure->name,
               share_data(report, cls, analysis_result(analysis, measure)));
  }
  shard_stamp(report, (ShardStamp){.command = "compute",
                                   .question = question_text(computation, cls),
                                   .split = 0, /* each measure has its own, in "shares" */
                                   .index = analysis->shard.index,
                                   .count = analysis->shard.count,
                                   .finished = finished});
}
