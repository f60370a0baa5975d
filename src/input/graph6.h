/* One graph in McKay's graph6 or sparse6 format, on the vertices 0 to n - 1. */
#ifndef DIMSAT_INPUT_GRAPH6_H
#define DIMSAT_INPUT_GRAPH6_H

#include "input/edges.h"

/* Whether the file's name or its start shows such a graph. */
bool graph6_peek(const Source *source);
Status graph6_read(EdgeReader *reader, Source *source, size_t line);

#endif
