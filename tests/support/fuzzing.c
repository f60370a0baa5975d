#include "tests/support/fuzzing.h"

#include "tests/support/files.h"
#include <stdlib.h>

static bool is_sound(Arena *arena, const Class *cls) {
  if (!cls->targets.count || !cls->points) return false;
  for (size_t x = 0; cls->point_names && x < cls->points; x++)
    if (text_check(arena->run, cls->point_names[x]) == DIMSAT_INVALID) return false;
  RowSet seen = rowset_empty(cls->points);
  for (size_t i = 0; i < MIN(cls->hypotheses.count, 1000); i++) {
    const Word *row = rows_at(&cls->hypotheses, i);
    const char *name = cls->concept_names ? cls->concept_names[i] : NULL;
    size_t index = i;
    rowset_add(arena, &seen, row, &index);
    if (index != i || bits_next(row, cls->words, cls->points) != NONE ||
        (name && text_check(arena->run, name)))
      return false;
  }
  return true;
}

static bool gives_place(Run *run, const char *path) {
  const char *message = dimsat_message(run), *line = message + strlen(path);
  return !strncmp(message, path, strlen(path)) && line[0] == ':' && line[1] >= '1' &&
         line[1] <= '9' && !text_check(run, message);
}

Status fuzz_file(const char *name, const void *bytes, size_t length, Word *hash) {
  Run *run = dimsat_run_new(&(DimsatSettings){.seconds = 0.05});
  Arena arena = arena_open(run);
  const char *path = file_write(&arena, folder_new(&arena), name, bytes, length);
  Description *description;
  Class *cls = NULL;
  Status status = file_list(&arena, path, &description, &cls);
  if (status ? !stopped_early(status) && !gives_place(run, path) : !is_sound(&arena, cls)) {
    fprintf(stderr, "%s\n", status ? dimsat_message(run) : "the class is not sound");
    abort();
  }
  *hash = status ? 0 : class_hash(cls);
  arena_close(&arena);
  dimsat_run_free(run);
  return status;
}
