/* Symmetry breaking by dominance (Fahle, Schamberger and Sellmann; Focacci and Milano).
 *
 * Once the branch on e after the decisions d1..dk is exhausted, every sample that contains all of
 * them is accounted for, and so is every image of such a sample. So whenever a symmetry g takes
 * d1..dk into the current sample, g(e) is closed. These g are kept up to date as the sample grows.
 * Missing some of them is harmless, so their number and depth are capped.
 *
 * No orbit is lost: a sample excluded in this way has an image in an earlier branch, and "earlier"
 * cannot go on for ever. That branch may well be running on another thread or machine. */
#ifndef DIMSAT_SEARCH_DOMINANCE_H
#define DIMSAT_SEARCH_DOMINANCE_H

#include "class/group.h"
#include "search/open.h"

typedef struct Dominance Dominance;

/* For a group that is not trivial. Without `images` only the g that fix each of d1..dk are used. */
Status dominance_new(Arena *arena, const Group *group, bool images, Dominance **out);
/* Back to the empty sample, with nothing exhausted. */
void dominance_reset(Dominance *dominance);

/* Goes down by a decision, and closes examples of the new level's `open`. If the example is new to
 * the sample, dominance_include must follow. */
Status dominance_decide(Dominance *dominance, Example example, Open open);
/* An example joins the sample, by a decision or because it is forced. */
Status dominance_include(Dominance *dominance, Example example, Open open);
/* Undoes the last decision and all that was included since. */
void dominance_back(Dominance *dominance);
/* The branch on this example is accounted for. */
Status dominance_exhaust(Dominance *dominance, Example example, Open open);

#endif
