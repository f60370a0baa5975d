#include "input/source.h"

#include <string.h>

enum { CHUNK = 1 << 16 };

static void close_stream(void *stream) { fclose(stream); }

const char *source_name(const char *path) { return strcmp(path, "-") ? path : "<stdin>"; }

Status source_open(Arena *arena, const char *path, Source *out) {
  bool standard = !strcmp(path, "-");
  *out = (Source){.arena = arena, .name = source_name(path)};
  out->stream = standard ? stdin : fopen(path, "rb");
  if (!out->stream) return run_io_fail(arena->run, "read", path);
  if (!standard) TRY(arena_defer(arena, close_stream, out->stream));
  return source_need(out, 1);
}

Status source_need(Source *source, size_t bytes) {
  if (source->left >= bytes || source->ended) return DIMSAT_OK;
  if (source->left) memmove(source->window.at, source->at, source->left);
  size_t wanted = MAX(bytes - source->left, MAX(source->left, CHUNK));
  TRY(RESERVE(source->arena, source->window, source->left + wanted + 1));
  source->at = source->window.at;
  size_t got = fread(source->at + source->left, 1, wanted, source->stream);
  if (ferror(source->stream)) return run_io_fail(source->arena->run, "read", source->name);
  source->left += got;
  source->at[source->left] = '\0';
  source->ended = got < wanted;
  /* A small file is always read, so that a run which is out of time can still say what it had. */
  return source->ended ? DIMSAT_OK : run_poll(source->arena->run);
}
