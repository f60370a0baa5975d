/* What the fuzzers of the readers share. */
#ifndef DIMSAT_TESTS_FUZZING_H
#define DIMSAT_TESTS_FUZZING_H

#include "class/class.h"

/* Each reads the bytes as a file, and aborts unless the result is sound or is a message with the
 * file and a line. The name of a class's file picks its reader. */
void fuzz_class(const char *name, const void *bytes, size_t length);
void fuzz_edges(const void *bytes, size_t length);
void fuzz_words(const void *bytes, size_t length);

#endif
