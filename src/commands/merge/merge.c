/* Reads shard files, and checks that they are shares of one run. */
#include "commands/merge/merge.h"

#include <stdlib.h>

enum { MOST_NAMED = 30 };

Status refuse_damaged(const Merge *merge, const ShardFile *file) {
  return run_fail(merge->run, DIMSAT_INVALID, "%s: damaged: a part of the result is missing",
                  file->path);
}

Status refuse_split(const Merge *merge, const ShardFile *a, const ShardFile *b) {
  return run_fail(merge->run, DIMSAT_INVALID,
                  "%s and %s split the work differently; run all shards with the same dimsat",
                  a->path, b->path);
}

static Status read_file(Arena *arena, const char *path, ShardFile *out) {
  Run *run = arena->run;
  *out = (ShardFile){.path = path, .stamp = {.command = "", .question = ""}};
  FILE *stream = fopen(path, "r");
  if (!stream) return run_io_fail(run, "read", path);
  json_error_t error;
  out->data = json_loadf(stream, JSON_REJECT_DUPLICATES, &error);
  Status status = ferror(stream) ? run_io_fail(run, "read", path) : DIMSAT_OK;
  fclose(stream);
  TRY(json_own(arena, out->data));
  TRY(status);
  if (!out->data && json_error_code(&error) == json_error_out_of_memory) return run_no_memory(run);
  if (!out->data)
    return run_fail(run, DIMSAT_INVALID, "%s:%d: damaged, or not a shard: %s", path, error.line,
                    error.text);
  status = shard_read_stamp(run, out->data, &out->stamp);
  return status ? run_fail(run, status, "%s: %s", path, dimsat_message(run)) : DIMSAT_OK;
}

static Status check_alike(const Merge *merge, const ShardFile *a, const ShardFile *b) {
  if (strcmp(a->stamp.command, b->stamp.command) != 0 ||
      strcmp(a->stamp.question, b->stamp.question) != 0)
    return run_fail(merge->run, DIMSAT_INVALID,
                    "%s and %s answer different questions: \"%s\" and \"%s\"", a->path, b->path,
                    a->stamp.question, b->stamp.question);
  if (a->stamp.count != b->stamp.count)
    return run_fail(merge->run, DIMSAT_INVALID, "%s is one of %zu shards, but %s is one of %zu",
                    a->path, a->stamp.count, b->path, b->stamp.count);
  return a->stamp.split == b->stamp.split ? DIMSAT_OK : refuse_split(merge, a, b);
}

/* Of two runs of one shard, a finished one comes first. */
static int compare_files(const void *left, const void *right) {
  const ShardFile *a = left, *b = right;
  if (a->stamp.index != b->stamp.index) return a->stamp.index < b->stamp.index ? -1 : 1;
  if (a->stamp.finished != b->stamp.finished) return b->stamp.finished - a->stamp.finished;
  return strcmp(a->path, b->path);
}

static Status read_files(Merge *merge, const char *const *paths, size_t count) {
  Arena *arena = report_arena(merge->report);
  ShardFile *files = merge->files = NEW(arena, ShardFile, count);
  if (!files) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) {
    TRY(run_poll(merge->run));
    TRY(read_file(arena, paths[i], &files[i]));
    TRY(check_alike(merge, &files[0], &files[i]));
  }
  qsort(files, count, sizeof *files, compare_files);
  size_t finished = 0;
  for (size_t i = 0; i < count; i++) {
    if (merge->count && files[merge->count - 1].stamp.index == files[i].stamp.index) {
      run_note(merge->run, "%s repeats shard %zu, which counts once", files[i].path,
               files[i].stamp.index + 1);
      continue;
    }
    finished += files[i].stamp.finished;
    files[merge->count++] = files[i];
  }
  merge->all_there = merge->count == files[0].stamp.count;
  merge->all_finished = finished == files[0].stamp.count;
  return DIMSAT_OK;
}

/* "2, 5-7", from the shards' numbers. */
static const char *numbers_text(Report *report, const json_t *numbers) {
  const char *text = "";
  size_t count = json_array_size(numbers);
  for (size_t i = 0, named = 0; i < count && named <= MOST_NAMED; i++, named++) {
    json_int_t first = json_integer_value(json_array_get(numbers, i)), last = first;
    for (; json_integer_value(json_array_get(numbers, i + 1)) == last + 1; i++) last++;
    char item[48] = "...";
    if (named < MOST_NAMED)
      snprintf(item, sizeof item, first == last ? "%lld" : "%lld-%lld", first, last);
    text = report_checked(
        report, arena_print(report_arena(report), "%s%s%s", text, *text ? ", " : "", item));
  }
  return text;
}

static Status name_gaps(const Merge *merge) {
  Report *report = merge->report;
  size_t total = merge->files[0].stamp.count, next = 0;
  json_t *missing = report_put(report, report_data(report), "missing", json_array());
  json_t *unfinished = report_put(report, report_data(report), "unfinished", json_array());
  for (size_t index = 0; index < total; index++) {
    bool there = next < merge->count && merge->files[next].stamp.index == index;
    if (there && merge->files[next++].stamp.finished) continue;
    report_append(report, there ? unfinished : missing, json_integer((json_int_t)index + 1));
  }
  const char *absent = numbers_text(report, missing), *cut = numbers_text(report, unfinished);
  return run_fail(merge->run, DIMSAT_TIMEOUT, "not all %zu shards are done%s%s%s%s", total,
                  *absent ? "; missing: " : "", absent, *cut ? "; unfinished: " : "", cut);
}

static Status join(const Merge *merge, bool *refuted) {
  if (!strcmp(merge->files[0].stamp.command, "hunt"))
    TRY(merge_hunt(merge, refuted));
  else
    TRY(merge_measures(merge));
  return merge->all_finished ? DIMSAT_OK : name_gaps(merge);
}

Status dimsat_merge(Run *run, const char *const *paths, size_t count, bool *refuted, Report **out) {
  *out = NULL;
  *refuted = false;
  if (!count) return run_fail(run, DIMSAT_INVALID, "there is no shard to merge");
  Merge merge = {.run = run};
  TRY(report_new(run, &merge.report));
  Status status = read_files(&merge, paths, count);
  if (!status) return report_hand_over(merge.report, join(&merge, refuted), out);
  dimsat_report_free(merge.report);
  return status;
}
