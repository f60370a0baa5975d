/* Labelled words, from the command line and from files. */
#ifndef DIMSAT_INPUT_WORDS_H
#define DIMSAT_INPUT_WORDS_H

#include "base/arena.h"
#include "class/labelled.h"
#include "input/text/table.h"

/* Each source may be NULL, and those given are joined. */
typedef struct {
  const char *positive, *negative; /* words set apart by commas or spaces; "" is the empty word */
  const char *path;                /* a word and its label on each line; "-" is standard input */
  size_t length;                   /* that every word must have; 0: that of the first */
  bool any_length;                 /* unless `length` is given, words may differ in length */
  TableOptions table;              /* of the file */
  const char *label_column;        /* of the file: "first", "last", a heading, or NULL */
} WordSources;

/* Keeps the order of the words, and counts a repeat once. A file must have a word. With no word and
 * no length given, the length stays 0. */
Status words_read(Arena *arena, WordSources sources, Words *out);

#endif
