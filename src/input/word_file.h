/* Files of labelled words: a table with a word and its label in each record, or the format of the
 * Abbadingo competition. A table in which the label could be either end of a line is refused. */
#ifndef DIMSAT_INPUT_WORD_FILE_H
#define DIMSAT_INPUT_WORD_FILE_H

#include "input/words.h"

/* `word` is the letters joined, and is not checked. */
typedef Status WordVisitor(void *context, const char *word, bool label, size_t line);

/* Visits each word of `sources->path` in order, and at least one. Blames the file for the faults
 * that the visitor finds too. */
Status word_file_read(Arena *scratch, const WordSources *sources, WordVisitor *visit,
                      void *context);

#endif
