/* The bytes of a file, through a window that moves along it. */
#ifndef DIMSAT_INPUT_SOURCE_H
#define DIMSAT_INPUT_SOURCE_H

#include "base/arena.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  Arena *arena;
  const char *name; /* for messages */
  FILE *stream;
  VECTOR(char) window;
  char *at; /* the `left` unread bytes in the window, with a NUL after them */
  size_t left;
  bool ended; /* nothing follows those */
} Source;

const char *source_name(const char *path);
/* "-" is standard input. The file closes with the arena. */
Status source_open(Arena *arena, const char *path, Source *out);
/* Reads until `bytes` are left or the file has ended, which may move the window. Polls the run. */
Status source_need(Source *source, size_t bytes);

static inline void source_skip(Source *source, size_t bytes) {
  source->at += bytes;
  source->left -= bytes;
}

#endif
