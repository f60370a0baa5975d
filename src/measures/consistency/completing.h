/* Finds the examples that would complete a small certificate if they joined a sample. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_COMPLETING_H
#define DIMSAT_MEASURES_CONSISTENCY_COMPLETING_H

#include "search/open_rows.h"

typedef struct Completer Completer;

/* For one thread, whose work goes to `pace`. */
Status completer_new(Arena *arena, Pace *pace, const ColumnMajor *targets, Completer **out);
/* Closes each open example that forms a certificate with fewer than `breadth` examples of the
 * sample, among them `newest` unless that is NO_EXAMPLE. The sample has more than `breadth`. */
Status close_completing(Completer *completer, Sample sample, Example newest, size_t breadth,
                        Open open);

#endif
