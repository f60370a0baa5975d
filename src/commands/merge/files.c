/* Reads shard files, and checks that they are shares of one run. */
#include "commands/merge/merge.h"

#include "base/files.h"
#include "base/text.h"
#include <errno.h>
#include <stdlib.h>

Status refuse_damaged(const Merge *merge, const ShardFile *file) {
  return run_fail(merge->run, DIMSAT_INVALID, "%s: damaged: a part of the result is missing",
                  file->path);
}

Status refuse_split(const Merge *merge, const ShardFile *a, const ShardFile *b) {
  return run_fail(merge->run, DIMSAT_INVALID,
                  "%s and %s split the work differently; run all shards with the same dimsat",
                  a->path, b->path);
}

typedef struct {
  FILE *stream;
  bool lacked_memory;
} ShardStream;

/* Jansson takes most failed allocations for bad syntax, and clears errno at each number. So it gets
 * a byte at a time, and errno is read in between. */
static size_t next_byte(void *buffer, size_t room, void *state) {
  (void)room;
  ShardStream *source = state;
  source->lacked_memory |= errno == ENOMEM;
  int byte = getc(source->stream);
  if (byte == EOF) return 0;
  *(unsigned char *)buffer = (unsigned char)byte;
  return 1;
}

static Status parse_file(Arena *arena, ShardStream *source, ShardFile *file) {
  Run *run = arena->run;
  json_error_t error;
  errno = 0;
  file->data = json_load_callback(next_byte, source, JSON_REJECT_DUPLICATES, &error);
  source->lacked_memory |= errno == ENOMEM;
  Status status = ferror(source->stream) ? run_io_fail(run, "read", file->path) : DIMSAT_OK;
  TRY(json_own(arena, file->data));
  TRY(status);
  if (!file->data)
    return run_fail(run, DIMSAT_INVALID, "%s:%d: damaged, or not a shard: %s", file->path,
                    error.line, error.text);
  return blame(run, file->path, 0, shard_read_stamp(run, file->data, &file->stamp));
}

static Status read_file(Arena *arena, const char *path, ShardFile *out) {
  *out = (ShardFile){.path = path, .stamp = {.command = "", .question = ""}};
  ShardStream source = {0};
  TRY(file_open_input(arena->run, path, &source.stream));
  Status status = parse_file(arena, &source, out);
  file_close_input(source.stream);
  return status == DIMSAT_INVALID && source.lacked_memory ? run_no_memory(arena->run) : status;
}

static Status check_alike(const Merge *merge, const ShardFile *a, const ShardFile *b) {
  bool same_command = strcmp(a->stamp.command, b->stamp.command) == 0;
  bool same_question = strcmp(a->stamp.question, b->stamp.question) == 0;
  if (!same_command || !same_question)
    return run_fail(merge->run, DIMSAT_INVALID,
                    "%s and %s answer different questions: \"%s\" and \"%s\"", a->path, b->path,
                    a->stamp.question, b->stamp.question);
  if (a->stamp.count != b->stamp.count)
    return run_fail(merge->run, DIMSAT_INVALID, "%s is one of %zu shards, but %s is one of %zu",
                    a->path, a->stamp.count, b->path, b->stamp.count);
  return a->stamp.split == b->stamp.split ? DIMSAT_OK : refuse_split(merge, a, b);
}

/* By index. Of two runs of one shard, a finished one comes first. */
static int compare_files(const void *left, const void *right) {
  const ShardFile *a = left, *b = right;
  if (a->stamp.index != b->stamp.index) return a->stamp.index < b->stamp.index ? -1 : 1;
  if (a->stamp.finished != b->stamp.finished) return a->stamp.finished ? -1 : 1;
  return strcmp(a->path, b->path);
}

/* Keeps the first of the sorted files for each shard. */
static void drop_repeats(Merge *merge, size_t count) {
  ShardFile *files = merge->files;
  size_t finished = 0;
  for (size_t i = 0; i < count; i++) {
    size_t index = files[i].stamp.index;
    if (merge->count && files[merge->count - 1].stamp.index == index) {
      run_note(merge->run, "%s repeats shard %zu, which counts once", files[i].path, index + 1);
      continue;
    }
    finished += files[i].stamp.finished;
    files[merge->count++] = files[i];
  }
  merge->all_there = merge->count == files[0].stamp.count;
  merge->all_finished = finished == files[0].stamp.count;
}

Status merge_read_files(Merge *merge, const char *const *paths, size_t count) {
  Arena *arena = report_arena(merge->report);
  ShardFile *files = NEW(arena, ShardFile, count);
  if (!files) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < count; i++) {
    TRY(run_poll(merge->run));
    TRY(read_file(arena, paths[i], &files[i]));
    TRY(check_alike(merge, &files[0], &files[i]));
  }
  qsort(files, count, sizeof *files, compare_files);
  merge->files = files;
  drop_repeats(merge, count);
  return DIMSAT_OK;
}
