/* Users' text: pieces with their line numbers, and sets of names. */
#ifndef DIMSAT_FAMILIES_NAMES_H
#define DIMSAT_FAMILIES_NAMES_H

#include "base/arena.h"
#include "base/bits.h"

typedef struct {
  const char *text;
  size_t line; /* from 1; 0 if not from a file */
} Text;
typedef VECTOR(Text) Texts;

/* Appends copies of the non-empty pieces between any of the `separators`, without outer blanks. */
Status texts_split(Arena *arena, Text whole, const char *separators, Texts *out);

/* Distinct names, numbered in the order in which they came. All zeros is empty. */
typedef struct {
  VECTOR(const char *) list;
  uint32_t *slots; /* a name's index plus 1, or 0 */
  size_t slot_count;
  char *spare; /* the unused end of the newest block of text */
  size_t spare_bytes;
} Names;

/* The name's index, or NONE. */
size_t names_find(const Names *names, const char *name);
/* Adds a copy unless the name is there; a new name gets the old count. Refuses a name that is
 * empty or that text_check refuses. */
Status names_add(Arena *arena, Names *names, const char *name, size_t *index);

/* Refuses text that is not UTF-8 or that has a control character. */
Status text_check(Run *run, const char *text);

/* The start of any bytes, made fit for a message: "%s" with excerpt(text).text. */
typedef struct {
  char text[72];
} Excerpt;
Excerpt excerpt(const char *text);

#endif
