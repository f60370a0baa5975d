/* The shards of a hunt examine disjoint classes, so their counts add up. A single run stops at the
 * counterexample of least rank, having examined that many. */
#include "commands/report/hunt.h"
#include "commands/merge/merge.h"

Status merge_hunt(const Merge *merge, bool *refuted) {
  json_t *found = json_null();
  json_int_t classes = 0, least_rank = -1;
  const char *scope = "";
  for (size_t i = 0; i < merge->count; i++) {
    const ShardFile *file = &merge->files[i];
    json_t *cls;
    json_int_t examined, rank;
    if (json_unpack(file->data, "{sI ss so}", "classes", &examined, "scope", &scope,
                    "counterexample", &cls))
      return refuse_damaged(merge, file);
    classes += examined;
    if (json_is_null(cls)) continue;
    if (json_unpack(file->data, "{sI}", "rank", &rank)) return refuse_damaged(merge, file);
    if (least_rank >= 0 && rank >= least_rank) continue;
    least_rank = rank;
    found = cls;
  }
  *refuted = !json_is_null(found);
  if (*refuted && merge->all_finished) classes = least_rank;
  report_hunt_outcome(merge->report, (HuntOutcome){.scope = scope,
                                                   .classes = (size_t)classes,
                                                   .exhaustive = merge->all_finished,
                                                   .counterexample = json_incref(found)});
  return DIMSAT_OK;
}
