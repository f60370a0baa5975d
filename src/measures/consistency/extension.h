/* sdim by way of the centres of C, that is of the pair (C, C).
 *
 * A narrowest certificate in a sample is such a centre. So sdim is the breadth of a widest one that
 * has an *extension*: more examples, which refute the hypotheses that still fit, but complete no
 * narrower certificate. Wide centres are few, and most are seen at once to have none. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_EXTENSION_H
#define DIMSAT_MEASURES_CONSISTENCY_EXTENSION_H

#include "measures/consistency/task.h"
#include "search/search_state.h"

typedef struct Extender Extender;

/* For one thread's search for centres, whose state it lives as long as. */
Status extender_new(const ConsistencyTask *task, const ColumnMajor *targets,
                    const ColumnMajor *others, SearchState *centres, Extender **out);
/* Offers an extension of that state's sample to the incumbent, if there is one. */
Status extender_evaluate(Extender *extender);

#endif
