#include "base/spelling.h"
#include "dimsat_front.h"

const char *dimsat_nearer(const char *typed, const char *best, const char *name) {
  Spelling spelling = {.typed = typed};
  if (best) spelling_offer(&spelling, best);
  spelling_offer(&spelling, name);
  return spelling.nearest;
}
