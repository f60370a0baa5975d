/* The files are a list in the run's journal, under its lock. */
#include "base/files.h"

#include <stdlib.h>
#include <string.h>

typedef struct KnownFile KnownFile;
struct KnownFile {
  KnownFile *next;
  Journal *journal;
  dev_t device;
  ino_t inode;
  const char *entry; /* for a file that is not there yet: its name in that folder */
  bool is_output;
  /* The inode of a deleted file is used again, so a file counts as an input only while it has the
   * size and the time that it had when it was read. */
  off_t size;
  time_t modified;
};

static KnownFile identify(const struct stat *file, const char *entry, bool is_output) {
  return (KnownFile){.device = file->st_dev,
                     .inode = file->st_ino,
                     .entry = entry,
                     .is_output = is_output,
                     .size = file->st_size,
                     .modified = file->st_mtime};
}

static bool is_same_file(const KnownFile *known, const KnownFile *file) {
  if (known->device != file->device || known->inode != file->inode) return false;
  if (known->entry && file->entry) return strcmp(known->entry, file->entry) == 0;
  if (known->entry || file->entry) return false;
  return known->is_output || (known->size == file->size && known->modified == file->modified);
}

typedef enum { FILE_IS_NEW, FILE_IS_INPUT, FILE_IS_OUTPUT } FileUse;

/* Takes over `file`, and keeps it only if it is new. */
static FileUse remember(Journal *journal, KnownFile *file) {
  pthread_mutex_lock(&journal->lock);
  const KnownFile *known = journal->files;
  while (known && !is_same_file(known, file)) known = known->next;
  FileUse use = FILE_IS_NEW;
  if (known) {
    use = known->is_output ? FILE_IS_OUTPUT : FILE_IS_INPUT;
    free(file);
  } else {
    file->journal = journal;
    file->next = journal->files;
    journal->files = file;
  }
  pthread_mutex_unlock(&journal->lock);
  return use;
}

static void forget(void *resource) {
  KnownFile *file = resource;
  pthread_mutex_lock(&file->journal->lock);
  KnownFile **link = &file->journal->files;
  while (*link != file) link = &(*link)->next;
  *link = file->next;
  pthread_mutex_unlock(&file->journal->lock);
  free(file);
}

void files_forget_all(Run *run) {
  while (run->journal->files) {
    KnownFile *file = run->journal->files;
    run->journal->files = file->next;
    free(file);
  }
}

static Status refuse_overwriting(Run *run, const char *name) {
  return run_fail(run, DIMSAT_INVALID, "cannot write %s, which is also an input", name);
}

static Status remember_input(Run *run, const char *path, FILE *stream) {
  struct stat status;
  if (fstat(fileno(stream), &status)) return run_io_fail(run, "read", path);
  if (!S_ISREG(status.st_mode)) return DIMSAT_OK; /* a terminal or a pipe keeps nothing to lose */
  KnownFile *file = malloc(sizeof *file);
  if (!file) return run_no_memory(run);
  *file = identify(&status, NULL, false);
  if (remember(run->journal, file) != FILE_IS_OUTPUT) return DIMSAT_OK;
  return refuse_overwriting(run, stream == stdin ? "to the file on standard input" : path);
}

Status file_open_input(Run *run, const char *path, FILE **out) {
  *out = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  if (!*out) return run_io_fail(run, "read", path);
  Status status = remember_input(run, path, *out);
  if (status) {
    file_close_input(*out);
    *out = NULL;
  }
  return status;
}

void file_close_input(FILE *stream) {
  if (stream && stream != stdin) fclose(stream);
}

Status file_reserve_output(Arena *arena, const char *name, const struct stat *file,
                           const char *entry) {
  Run *run = arena->run;
  if (S_ISCHR(file->st_mode)) return DIMSAT_OK; /* any number of outputs may go to /dev/null */
  KnownFile *output = malloc(sizeof *output);
  if (!output) return run_no_memory(run);
  *output = identify(file, entry, true);
  FileUse use = remember(run->journal, output);
  if (use == FILE_IS_NEW) return arena_defer(arena, forget, output);
  if (use == FILE_IS_INPUT) return refuse_overwriting(run, name);
  return run_fail(run, DIMSAT_INVALID, "cannot write %s, which another output goes to as well",
                  name);
}
