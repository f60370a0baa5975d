/* dimsat_merge reads the shards, joins what they found, and names those that are not done. */
#include "commands/merge/merge.h"

#include <string.h>

enum { MOST_NAMED_RANGES = 30 }; /* a message has room for that many; the JSON has them all */

static json_int_t number_at(const json_t *numbers, size_t index) {
  return json_integer_value(json_array_get(numbers, index));
}

/* "; title: 2, 5-7", from rising numbers. Empty if there are none. */
static const char *ranges_text(Report *report, const char *title, const json_t *numbers) {
  ReportMark start = report_mark(report);
  size_t count = json_array_size(numbers);
  size_t next = 0;
  if (count) report_print(report, "; %s: ", title);
  for (size_t named = 0; next < count && named < MOST_NAMED_RANGES; named++) {
    json_int_t first = number_at(numbers, next);
    json_int_t last = first;
    for (next++; next < count && number_at(numbers, next) == last + 1; next++) last++;
    report_print(report, "%s%lld", named ? ", " : "", first);
    if (last > first) report_print(report, "-%lld", last);
  }
  if (next < count) report_print(report, ", ...");
  return report_take_prose(report, start);
}

static Status name_gaps(const Merge *merge) {
  Report *report = merge->report;
  json_t *missing = report_put(report, report_data(report), "missing", json_array());
  json_t *unfinished = report_put(report, report_data(report), "unfinished", json_array());
  size_t total = merge->files[0].stamp.count;
  size_t next = 0;
  for (size_t index = 0; index < total && !report_failed(report); index++) {
    bool is_there = next < merge->count && merge->files[next].stamp.index == index;
    bool is_finished = is_there && merge->files[next].stamp.finished;
    if (is_there) next++;
    if (is_finished) continue;
    report_append(report, is_there ? unfinished : missing, json_integer((json_int_t)index + 1));
  }
  return run_fail(merge->run, DIMSAT_INCOMPLETE, "not all %zu shards are done%s%s", total,
                  ranges_text(report, "missing", missing),
                  ranges_text(report, "unfinished", unfinished));
}

static Status join(const Merge *merge, bool *refuted) {
  bool is_hunt = strcmp(merge->files[0].stamp.command, "hunt") == 0;
  TRY(is_hunt ? merge_hunt(merge, refuted) : merge_measures(merge));
  return merge->all_finished ? DIMSAT_OK : name_gaps(merge);
}

Status dimsat_merge(Run *run, const char *const *paths, size_t count, bool *refuted, Report **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, refuted && out);
  *refuted = false;
  if (!count) return run_fail(run, DIMSAT_INVALID, "there is no shard to merge");
  REQUIRE(run, paths);
  for (size_t i = 0; i < count; i++) REQUIRE(run, paths[i]);
  Merge merge = {.run = run};
  TRY(report_new(run, &merge.report));
  Status status = merge_read_files(&merge, paths, count);
  if (!status) return report_hand_over(merge.report, join(&merge, refuted), out);
  dimsat_report_free(merge.report);
  return status;
}
