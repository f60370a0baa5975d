/* Blocking small certificates, for cdim.
 *
 * A sample that contains a certificate no wider than the incumbent cannot beat it. So each such
 * certificate that is found is stored with its orbit, and an example that would complete one is
 * closed. The incumbent only rises, so a blocked certificate stays small. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_BLOCKED_H
#define DIMSAT_MEASURES_CONSISTENCY_BLOCKED_H

#include "measures/consistency/certificate_store.h"
#include "measures/consistency/task.h"
#include "search/search_state.h"

/* One thread's lists, level by level, of the certificates that its sample could come to contain. */
typedef struct Blocker Blocker;

/* It lives as long as the state. */
Status blocker_new(const ConsistencyTask *task, CertificateStore *store, SearchState *state,
                   Blocker **out);

/* Brings the level's list up to date, and closes examples. `first` says that the level has no list
 * yet. `alive` is false if the sample contains a blocked certificate. */
Status blocker_close(Blocker *blocker, const SearchLevel *level, bool first, bool *alive);
/* After that call: some of the certificates that the sample is nearest to completing. */
Status blocker_nearest(Blocker *blocker, const SearchLevel *level, const ColumnMajor **nearest);
/* For a sample outside H: finds and blocks a certificate, and raises the incumbent if it must. */
Status blocker_evaluate_sample(Blocker *blocker);

#endif
