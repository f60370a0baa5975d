/* The files of PACE and DIMACS: lines that start with "c" are comments, and a problem line such as
 * "p ds 5 6" declares the vertices 1 to 5 and promises 6 further lines. */
#ifndef DIMSAT_INPUT_PROBLEM_LINE_H
#define DIMSAT_INPUT_PROBLEM_LINE_H

#include "input/mentions.h"
#include "input/text/cells.h"

typedef enum { NO_PROBLEM_LINE, PROBLEM_ON_GRAPH, PROBLEM_ON_SETS } ProblemKind;

/* Looks at the start of a file without reading it. Elsewhere "c d" is an edge. */
ProblemKind problem_line_peek(const Source *source);

/* What a file says of itself. */
typedef struct {
  uint64_t vertices, records;
  size_t line; /* 0 if it says nothing */
} Declaration;

/* Reads up to the problem line, which problem_line_peek has seen, and mentions the vertices. */
Status problem_line_read(Records *records, TextCells *cells, Mentions *mentions, Declaration *out);
bool is_problem_comment(const char *record);

/* Refuses a vertex that was not declared; for after each record. */
Status declaration_check_vertices(const Declaration *declaration, const Mentions *mentions);
/* Refuses a file that was cut short or added to. */
Status declaration_check_records(Run *run, const Declaration *declaration, uint64_t records);

#endif
