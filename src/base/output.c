/* A regular file is written under another name beside it and then renamed. A device, a pipe or a
 * standard stream cannot be replaced, so it is written in place. */
#include "base/arena.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 }; /* as many as Linux follows */

struct DimsatOutput {
  Arena arena;
  FILE *stream;
  const char *name;               /* for messages */
  const char *target, *temporary; /* NULL when written in place */
};

static Status write_failed(DimsatOutput *output) {
  return run_io_fail(output->arena.run, "write", output->name);
}

/* The length of the path up to and including its last slash. */
static int folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (int)(slash - path) + 1 : 0;
}

/* Renaming over a link would replace the link. Unlike realpath, this follows a dangling one. */
static const char *follow_links(Arena *arena, const char *path) {
  for (int links = 0; path && links < MAX_LINKS; links++) {
    char next[PATH_MAX];
    ssize_t length = readlink(path, next, sizeof next);
    if (length <= 0) break;
    int kept = next[0] == '/' ? 0 : folder_length(path);
    path = arena_print(arena, "%.*s%.*s", kept, path, (int)length, next);
  }
  return path;
}

static bool is_open_as(const struct stat *file, int descriptor) {
  struct stat other;
  return !fstat(descriptor, &other) && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static Status attach(DimsatOutput *output, int descriptor) {
  if (descriptor < 0) return write_failed(output);
  output->stream = fdopen(descriptor, "w");
  if (output->stream) return DIMSAT_OK;
  Status status = write_failed(output);
  close(descriptor);
  return status;
}

/* A file that is not there yet is known by its folder and its name in that. */
static Status reserve_new(DimsatOutput *output) {
  int length = folder_length(output->target);
  const char *folder_path = arena_print(&output->arena, "%.*s.", length, output->target);
  if (!folder_path) return DIMSAT_NO_MEMORY;
  struct stat folder;
  if (stat(folder_path, &folder)) return write_failed(output);
  return file_reserve_output(&output->arena, output->name, &folder, output->target + length);
}

static Status write_in_place(DimsatOutput *output, int descriptor) {
  TRY(attach(output, descriptor));
  struct stat file;
  if (fstat(descriptor, &file)) return write_failed(output);
  return file_reserve_output(&output->arena, output->name, &file, NULL);
}

/* Unlike mkstemp, this gives a new file the permissions that the umask asks for. */
static Status open_temporary(DimsatOutput *output, const char *path, const struct stat *old) {
  const char *target = output->target = follow_links(&output->arena, path);
  if (!target) return DIMSAT_NO_MEMORY;
  TRY(old ? file_reserve_output(&output->arena, output->name, old, NULL) : reserve_new(output));
  for (unsigned attempt = 0;; attempt++) {
    char *name = arena_print(&output->arena, "%.*s.dimsat-%ld-%u.part", folder_length(target),
                             target, (long)getpid(), attempt);
    if (!name) return DIMSAT_NO_MEMORY;
    int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == EEXIST) continue;
    if (descriptor >= 0) output->temporary = name;
    if (descriptor >= 0 && old) fchmod(descriptor, old->st_mode & 0777);
    return attach(output, descriptor);
  }
}

static Status open_stream(DimsatOutput *output, const char *path) {
  bool standard = !strcmp(path, "-");
  path = arena_print(&output->arena, "%s", path); /* the caller's need not last */
  output->name = standard && path ? "to standard output" : path;
  if (!output->name) return DIMSAT_NO_MEMORY;
  if (standard) return write_in_place(output, dup(STDOUT_FILENO));
  struct stat old;
  if (stat(path, &old))
    return errno == ENOENT && *path ? open_temporary(output, path, NULL) : write_failed(output);
  for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (is_open_as(&old, descriptor)) return write_in_place(output, dup(descriptor));
  if (!S_ISREG(old.st_mode)) return write_in_place(output, open(path, O_WRONLY | O_CLOEXEC));
  return access(path, W_OK) ? write_failed(output) : open_temporary(output, path, &old);
}

Status dimsat_output_open(Run *run, const char *path, DimsatOutput **out) {
  CLEAR_OUTPUT(out);
  REQUIRE(run, path && out);
  DimsatOutput *output = malloc(sizeof *output);
  if (!output) return run_no_memory(run);
  *output = (DimsatOutput){.arena = arena_open(run)};
  Status status = open_stream(output, path);
  if (status) return dimsat_output_close(output, status);
  *out = output;
  return DIMSAT_OK;
}

FILE *dimsat_output_stream(DimsatOutput *output) { return output ? output->stream : NULL; }

Status dimsat_output_close(DimsatOutput *output, Status status) {
  if (!output) return status;
  FILE *stream = output->stream;
  /* Without fsync, a power cut could leave an empty file under the final name. */
  if (!status && (fflush(stream) || ferror(stream) || (output->temporary && fsync(fileno(stream)))))
    status = write_failed(output);
  if (stream && fclose(stream) && !status) status = write_failed(output);
  if (output->temporary) {
    if (!status && rename(output->temporary, output->target)) status = write_failed(output);
    if (status) unlink(output->temporary);
  }
  arena_close(&output->arena);
  free(output);
  return status;
}
