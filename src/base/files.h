/* A run remembers the files that it has read and those that it is writing, so that no output takes
 * the place of an input or of another output. Files are compared, not the spellings of paths. */
#ifndef DIMSAT_BASE_FILES_H
#define DIMSAT_BASE_FILES_H

#include "base/arena.h"
#include <sys/stat.h>

/* Every input is opened here. "-" is standard input. Refuses a file that is being written. */
Status file_open_input(Run *run, const char *path, FILE **out);
/* Accepts NULL, and leaves standard input open. */
void file_close_input(FILE *stream);

/* Reserves an output until the arena closes, and refuses one that is an input or is reserved. It is
 * `file` itself or, unless `entry` is NULL, that name in the folder `file`. The arena must keep
 * `entry`. `name` is for messages. */
Status file_reserve_output(Arena *arena, const char *name, const struct stat *file,
                           const char *entry);

/* For the end of a run. */
void files_forget_all(Run *run);

#endif
