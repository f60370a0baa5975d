/* Matrix files: a concept on each line, with an optional header and column of names. */
#ifndef DIMSAT_INPUT_MATRIX_H
#define DIMSAT_INPUT_MATRIX_H

#include "class/listing.h"
#include "input/points.h"

/* Fills a listing that has only its arena, which also gets the names. Finds at least one row. */
Status matrix_read(const char *path, Listing *listing, Points *points);

#endif
