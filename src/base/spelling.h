/* Suggestions for misspelt names. */
#ifndef DIMSAT_BASE_SPELLING_H
#define DIMSAT_BASE_SPELLING_H

#include <stddef.h>

/* Start with {.typed = word} and offer each valid name. `nearest` stays NULL if none is close. */
typedef struct {
  const char *typed, *nearest;
  size_t distance;
  char hint[96]; /* `; did you mean "name"?`, or empty */
} Spelling;

void spelling_offer(Spelling *spelling, const char *name);
/* Offers a name that is known to be meant, however far it is. The first such one stands. */
void spelling_settle(Spelling *spelling, const char *name);

#endif
