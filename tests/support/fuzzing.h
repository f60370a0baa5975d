/* What the fuzzers of the readers share. */
#ifndef DIMSAT_TESTS_FUZZING_H
#define DIMSAT_TESTS_FUZZING_H

#include "class/class.h"

/* Reads the bytes as a file with this name, and aborts unless the result is a sound class or a
 * message with the file and a line. `hash` is 0 unless there is a class. */
Status fuzz_file(const char *name, const void *bytes, size_t length, Word *hash);

#endif
