/* One share of the search, as a file for merge. Its "measures" hold for the whole class, so that no
 * reader takes a share's bound for the value. "shares" has what holds for this share alone. */
#include "commands/report/shard.h"
#include "commands/compute/job.h"
#include <inttypes.h>

static void add_share(Report *report, Analysis *analysis, const Measure *measure) {
  const Result *result = analysis_result(analysis, measure);
  Result whole = *result;
  if (analysis->shard.count > 1) {
    Analysis unsearched = analysis_open(analysis->run, analysis->cls);
    whole.upper = analysis_result(&unsearched, measure)->upper;
    analysis_close(&unsearched);
  }
  report_put(report, json_object_get(report_data(report), "measures"), measure->name,
             result_data(report, analysis->cls, &whole));
  /* Merge has no class to explain a witness with. */
  size_t start = strlen(report_prose(report));
  report_witness(report, analysis->cls, result);
  report_put(report, json_object_get(report_data(report), "shares"), measure->name,
             json_pack("{sI so ss}", "upper", (json_int_t)result->upper.numerator, "split",
                       result->split_hash ? hash_data(result->split_hash) : json_null(),
                       "explanation", report_prose(report) + start));
}

/* The same in whatever order the measures were named. */
static const char *question(Job *job, const Class *cls) {
  Report *report = job->report;
  const char *text = "";
  for (const Measure *const *row = MEASURES; *row; row++)
    for (size_t i = 0; i < job->count; i++)
      if (job->measures[i] == *row)
        text = report_checked(report, arena_print(report_arena(report), "%s%s%s", text,
                                                  *text ? "," : "", (*row)->name));
  bool sat = job->run->settings.engine == DIMSAT_ENGINE_SAT;
  return report_checked(report,
                        arena_print(report_arena(report), "%s of class %016" PRIx64 ", engine %s",
                                    text, class_hash(cls), sat ? "sat" : "auto"));
}

void add_shard_results(Job *job, Analysis *analysis, bool finished) {
  const Class *cls = analysis->cls;
  Report *report = job->report;
  json_t *data = report_data(report);
  DimsatShard shard = job->asked->shard;
  if (cls->name) report_put(report, data, "name", json_string(cls->name));
  report_class_counts(report, data, cls);
  report_put(report, data, "measures", json_object());
  report_put(report, data, "shares", json_object());
  for (size_t i = 0; i < job->count; i++) add_share(report, analysis, job->measures[i]);
  /* Each measure has a split of its own, in "shares". */
  shard_stamp(report,
              (ShardStamp){"compute", question(job, cls), 0, shard.index, shard.count, finished});
}
