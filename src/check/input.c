/* Failure, memory and tokens. */
#include "check.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

void give_up(Checker *k, Verdict verdict, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(k->errors, "%s %s", verdict == REJECTED ? "REJECTED" : "dimsat-check:", k->name);
  if (k->line) fprintf(k->errors, ":%zu", k->line);
  fputs(": ", k->errors);
  vfprintf(k->errors, format, arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
  fputc('\n', k->errors);
  va_end(arguments);
  longjmp(k->escape, (int)verdict);
}

/* Chunks are linked in the order of their making, so that a failure can free them all. */
struct Chunk {
  Chunk *older, *newer;
  size_t serial;
  Word data[];
};

static void *resize_chunk(Checker *k, void *memory, size_t count, size_t size) {
  Chunk *chunk = memory ? (Chunk *)memory - 1 : NULL;
  chunk = count < SIZE_MAX / 2 / size ? realloc(chunk, sizeof *chunk + count * size) : NULL;
  if (!chunk) give_up(k, EXHAUSTED, "out of memory");
  if (!memory) *chunk = (Chunk){.older = k->newest, .serial = k->chunks_made++};
  if (chunk->older) chunk->older->newer = chunk;
  *(chunk->newer ? &chunk->newer->older : &k->newest) = chunk;
  return chunk->data;
}

void *obtain(Checker *k, size_t count, size_t size) {
  return memset(resize_chunk(k, NULL, count, size), 0, count * size);
}

void *enlarge(Checker *k, void *memory, size_t *capacity, size_t needed, size_t size) {
  if (memory && needed <= *capacity) return memory;
  *capacity = needed + *capacity / 2;
  return resize_chunk(k, memory, *capacity, size);
}

void forget_since(Checker *k, size_t chunks_made) {
  while (k->newest && k->newest->serial >= chunks_made) {
    Chunk *chunk = k->newest;
    k->newest = chunk->older;
    free(chunk);
  }
  if (k->newest) k->newest->newer = NULL;
}

void append(Checker *k, List *list, size_t item) {
  if (list->count == list->capacity)
    list->at = enlarge(k, list->at, &list->capacity, list->count + 8, sizeof *list->at);
  list->at[list->count++] = (uint32_t)item;
}

static bool is_blank(int c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

/* Skips blanks, and takes the character after them. */
static int first_character(Checker *k) {
  int c;
  while (is_blank(c = getc_unlocked(k->in))) k->line += c == '\n';
  if (c == EOF && ferror(k->in)) give_up(k, UNREADABLE, "%s", strerror(errno));
  return c;
}

static int token_start(Checker *k) {
  int c = first_character(k);
  REQUIRE(k, c != EOF, "the proof is cut short");
  return c;
}

/* A line ends when the next token is sought, so that a message names the line of the last one. */
static void token_end(Checker *k, int c) {
  if (c == '\n') ungetc(c, k->in);
}

int upcoming(Checker *k) { return ungetc(first_character(k), k->in); }

const char *take_token(Checker *k) {
  size_t length = 0;
  int c = token_start(k);
  for (; c != EOF && !is_blank(c); c = getc_unlocked(k->in)) {
    REQUIRE(k, c > ' ' && c <= '~', "a proof is plain ASCII text");
    REQUIRE(k, length < MOST_POINTS, "a token is too long");
    k->token[length++] = (char)c;
  }
  k->token[length] = 0;
  token_end(k, c);
  return k->token;
}

void take_keyword(Checker *k, const char *keyword) {
  REQUIRE(k, !strcmp(take_token(k), keyword), "expected \"%s\", not \"%.40s\"", keyword, k->token);
}

bool take_step(Checker *k, char letter) {
  if (upcoming(k) != letter) return false;
  take_keyword(k, (char[]){letter, 0});
  return true;
}

size_t take_number(Checker *k, size_t below) {
  uint64_t number = 0;
  int c = token_start(k);
  for (; c != EOF && !is_blank(c); c = getc_unlocked(k->in)) {
    REQUIRE(k, c >= '0' && c <= '9', "expected a number");
    number = 10 * number + (uint64_t)(c - '0');
    REQUIRE(k, number < below && number <= UINT32_MAX, "expected a number below %zu", below);
  }
  token_end(k, c);
  return (size_t)number;
}

void take_list(Checker *k, List *list, size_t below) {
  list->count = 0;
  for (size_t left = take_number(k, MOST_ROWS); left; left--)
    append(k, list, take_number(k, below));
}
