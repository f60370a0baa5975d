/* Writing a piece of a proof on all threads, with the bytes that one thread would write.
 *
 * Every thread runs the same function, which cuts its text into legs. The first thread to reach a
 * leg writes it. The others skip its costly part, and what they write until their next leg is
 * dropped. So the cuts, and the text after a skipped part, must not depend on what was skipped. */
#ifndef DIMSAT_PROOF_RELAY_H
#define DIMSAT_PROOF_RELAY_H

#include "proof/prover.h"

/* `own` is the thread's prover, with an arena that ends with the relay. It has no stream, so only
 * the functions of prover.h can write to it. The context is shared. */
typedef Status RelayedText(Prover *own, const void *context);

/* Within a leg of another relay, this thread writes all the text. */
Status relay_write(Prover *prover, RelayedText *write, const void *context);
/* Ends a leg and starts the next. Outside a relay, every leg is the caller's. */
Status relay_next_leg(Prover *own, bool *is_mine);

/* ---- For prover.c */

void relay_put(RelayRunner *runner, char character);
/* Keeps the text in memory within bounds, which may mean waiting for earlier legs. */
Status relay_drain(RelayRunner *runner);

#endif
