/* Reading text as if it were a user's file. */
#ifndef DIMSAT_TESTS_FILES_H
#define DIMSAT_TESTS_FILES_H

#include "input/description.h"

/* An empty folder that goes, with the files from file_write, when the arena closes. */
const char *folder_new(Arena *arena);
/* Returns the path. */
const char *file_write(Arena *arena, const char *folder, const char *name, const void *bytes,
                       size_t length);
/* Reads and lists a file. What it makes lives as long as the arena. */
Status file_list(Arena *arena, const char *path, Description **description, Class **cls);

#endif
