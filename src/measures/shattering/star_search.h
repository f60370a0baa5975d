/* The search for a widest star.
 *
 * Some target fits the star's centre, so take one target of each orbit in turn, and view every
 * other target as the set of points where it differs from that one. A star is then a choice of
 * points each of which has a private set: one that holds it and no other chosen point.
 *
 * Each point is either left out or chosen, and a set is kept only while it may still become private
 * in a star wider than the incumbent. In a long search a point is left out together with its orbit
 * under the symmetries that fix the target and the chosen points: a star with an image of the point
 * has an image with the point, and that is in the other branch.
 *
 * A star that a target of an earlier orbit fits has been covered there. So the chosen points must
 * hit the sets of those targets, and each star is looked for only once. Pairs of open points that
 * cannot both be chosen give the bound: a star has at most one point of each clique of them. */
#ifndef DIMSAT_MEASURES_SHATTERING_STAR_SEARCH_H
#define DIMSAT_MEASURES_SHATTERING_STAR_SEARCH_H

#include "measures/incumbent.h"

/* Offers wider and wider centres, until there is none or the ceiling is reached. */
Status star_search(Arena *scratch, Incumbent *incumbent);

#endif
