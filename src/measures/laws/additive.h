/* The measures that add up over the factors of a product. There is a law for each kind of witness.
 *
 * Every version space of a product is a product of version spaces, and an example acts on its own
 * factor alone. So:
 *
 * - A set is shattered, a sample is the centre of a star or teaches a target, and a sequence splits
 *   at each step, just if that holds of its share in each factor. So vc, star, td, td_min and
 *   eluder add up.
 * - The product of subclasses shows that rtd and prtd are at least the sum. Teaching plans in
 *   lexicographic order show that they are at most that.
 * - In a query game the teacher can answer so that the value of one factor falls by at most 1, and
 *   no other changes. The learner makes a membership query if that is best in some factor, and
 *   otherwise proposes the best hypothesis of each, so any answer lowers some factor's value. So
 *   lc_mq and ldim add up, and so do lc_eq and lc_eqmq but for the last "yes", which is shared.
 * - A self-directed learner can take one factor after another. Against any learner the teacher can
 *   play each factor's game apart, so self_directed adds up too. */
#ifndef DIMSAT_MEASURES_LAWS_ADDITIVE_H
#define DIMSAT_MEASURES_LAWS_ADDITIVE_H

#include "measures/measure.h"

/* The union, or the concatenation, of the factors' `points`, `sample` or `sequence`. */
Law adds_with_examples;
/* The teaching set of one target, which shows the upper bound. */
Law adds_with_easiest_target;
/* That of a target which shows the lower bound, and once the value is known those of the others. */
Law adds_with_hardest_target;
Law adds_with_subclass_and_plan;
/* A mistake tree, or a strategy of membership queries or predictions. */
Law adds_with_tree;
/* A strategy that ends with a "yes". */
Law adds_but_for_yes;

#endif
