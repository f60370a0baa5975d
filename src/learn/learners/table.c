/* The learners that can be named. */
#include "learn/learners/learner.h"

const Learner *const LEARNERS[] = {
    &HALVING_LEARNER, &CERTIFICATES_LEARNER, &STRONG_LEARNER,  &TEACHING_LEARNER,
    &SORTED_LEARNER,  &SMALLEST_LEARNER,     &OPTIMAL_LEARNER, NULL,
};
