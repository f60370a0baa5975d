/* The shards of a hunt examine disjoint classes, so their counts add up, a size is settled if it is
 * in every share, and the premise is met if it is in some share. A single enumeration stops at the
 * counterexample of least rank, having examined that many. */
#include "commands/report/hunt.h"
#include "base/tuning/unknown_class.h"
#include "commands/merge/merge.h"
#include "commands/report/verdict.h"

typedef struct {
  HuntSummary summary; /* its counterexample is borrowed */
  size_t rank;         /* of the counterexample, or NONE */
} HuntShare;

static bool read_count(const json_t *object, const char *key, size_t *out) {
  const json_t *count = json_object_get(object, key);
  *out = (size_t)json_integer_value(count);
  return json_is_integer(count) && json_integer_value(count) >= 0;
}

/* "share" is optional in format 1. Without it, "scope" is the whole hunt's, and a finished shard
 * has been through the sizes below its counterexample's, or through all. */
static size_t settled_by_stamp(const ShardFile *file, const HuntSummary *summary) {
  if (!file->stamp.finished || summary->scope.invariance) return 0;
  const json_t *concepts = json_object_get(summary->counterexample, "concepts");
  size_t points = json_string_length(json_array_get(concepts, 0));
  return points ? points - 1 : summary->scope.points;
}

static bool read_share(const ShardFile *file, HuntShare *out) {
  const json_t *data = file->data;
  const json_t *share = json_object_get(data, "share");
  HuntSummary *summary = &out->summary;
  *out = (HuntShare){.rank = NONE};
  summary->counterexample = json_object_get(data, "counterexample");
  summary->has_premise = json_is_true(json_object_get(share, "has_premise"));
  summary->premise_met = verdict_from_data(json_object_get(data, "premise_met"));

  const char *scope = json_string_value(json_object_get(share ? share : data, "scope"));
  if (!scope || !scope_parse(scope, &summary->scope)) return false;
  if (!read_count(data, "classes", &summary->classes)) return false;
  if (!share)
    summary->settled_points = settled_by_stamp(file, summary);
  else if (!read_count(share, "settled_points", &summary->settled_points))
    return false;
  if (json_is_null(summary->counterexample)) return true;
  summary->premise_met = DIMSAT_VERDICT_TRUE;
  return json_is_object(summary->counterexample) && read_count(data, "rank", &out->rank);
}

static void join(HuntShare *joined, const HuntShare *share) {
  HuntSummary *total = &joined->summary;
  const HuntSummary *part = &share->summary;
  total->classes += part->classes;
  total->settled_points = MIN(total->settled_points, part->settled_points);
  total->has_premise |= part->has_premise;
  total->premise_met = verdict_or(total->premise_met, part->premise_met);
  if (share->rank >= joined->rank) return;
  joined->rank = share->rank;
  total->counterexample = part->counterexample;
}

Status merge_hunt(const Merge *merge, bool *refuted) {
  HuntShare joined;
  if (!read_share(&merge->files[0], &joined)) return refuse_damaged(merge, &merge->files[0]);
  for (size_t i = 1; i < merge->count; i++) {
    HuntShare share;
    if (!read_share(&merge->files[i], &share)) return refuse_damaged(merge, &merge->files[i]);
    join(&joined, &share);
  }
  static const HuntShare MISSING = {.summary = {.premise_met = DIMSAT_VERDICT_OPEN}, .rank = NONE};
  if (!merge->all_there) join(&joined, &MISSING);

  *refuted = joined.rank != NONE;
  bool was_enumerated = joined.rank < UNKNOWN_FIRST_RANK;
  if (was_enumerated && merge->all_finished) joined.summary.classes = joined.rank;
  joined.summary.exhaustive = merge->all_finished;
  json_incref(joined.summary.counterexample);
  report_hunt(merge->report, joined.summary);
  return DIMSAT_OK;
}
