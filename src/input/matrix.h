/* Matrix files: a concept in each record, with an optional header and column of names. A file with
 * two readings is refused, with the option that settles it. */
#ifndef DIMSAT_INPUT_MATRIX_H
#define DIMSAT_INPUT_MATRIX_H

#include "class/listing.h"
#include "input/points.h"
#include "input/text/table.h"

/* Fills a listing that has only its arena, which also gets the names. Finds at least one row, and
 * blames the file itself. */
Status matrix_read(Source *source, TableOptions options, Listing *listing, Points *points);

#endif
