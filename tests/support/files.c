#include "tests/support/files.h"

#include <stdlib.h>

static void remove_path(void *path) { remove(path); }
static void free_description(void *description) { dimsat_description_free(description); }

const char *folder_new(Arena *arena) {
  const char *temporary = getenv("TMPDIR");
  char *folder = arena_print(arena, "%s/dimsat-test-XXXXXX", temporary ? temporary : "/tmp");
  if (!folder || !mkdtemp(folder) || arena_defer(arena, remove_path, folder)) abort();
  return folder;
}

const char *file_write(Arena *arena, const char *folder, const char *name, const void *bytes,
                       size_t length) {
  char *path = arena_print(arena, "%s/%s", folder, name);
  FILE *stream = path ? fopen(path, "wb") : NULL;
  if (!stream || fwrite(bytes, 1, length, stream) != length || fclose(stream) ||
      arena_defer(arena, remove_path, path))
    abort();
  return path;
}

Status file_list(Arena *arena, const char *path, Description **description, Class **cls) {
  TRY(dimsat_read(arena->run, path, description));
  TRY(arena_defer(arena, free_description, *description));
  TRY(dimsat_list(*description, cls));
  return class_own(arena, *cls);
}
