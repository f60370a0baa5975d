/* The layout of a matrix file, as its first two records show it: the separator, the notation of the
 * labels, and whether there is a header and a column of names. docs/classes.md has the rules. */
#ifndef DIMSAT_INPUT_LAYOUT_H
#define DIMSAT_INPUT_LAYOUT_H

#include "input/points.h"
#include "input/text/labels.h"
#include "input/text/table.h"

/* How sure it is that the first column holds names. Later rows must bear it out. */
typedef enum {
  NAMES_ABSENT,
  NAMES_SEEN,      /* its first entry is no label, and no other may be one */
  NAMES_UNHEADED,  /* the header is a cell short; some entry must be no label */
  NAMES_ANNOUNCED, /* its heading is such as "id"; the same, or else the entries must count up */
  NAMES_CERTAIN    /* its heading is empty, or the user says so */
} NameColumn;

typedef struct {
  Separator separator;
  Notation notation;
  size_t margin; /* the empty columns at the left */
  NameColumn names;
  bool has_header;
  bool may_be_header; /* the first record is taken as a row, but could be the header 0,1 */
} MatrixLayout;

/* `second` has no text if the file has one record. Adds the header's names to `points`, in `kept`.
 * Every failure is the first record's. */
Status layout_find(Arena *scratch, Record first, Record second, TableOptions options, Arena *kept,
                   Points *points, MatrixLayout *out);

#endif
