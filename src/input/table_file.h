/* A class that is given without keys: a matrix file, or a PACE hypergraph. */
#ifndef DIMSAT_INPUT_TABLE_FILE_H
#define DIMSAT_INPUT_TABLE_FILE_H

#include "input/description.h"

/* Gives the description its rows or sets, and blames the file itself. `columns` gets the points of
 * a matrix. It stays empty for a hypergraph, whose vertices are the domain or are found in it. */
Status table_file_read(Source *source, Description *description, Points *columns);

#endif
