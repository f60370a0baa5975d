/* Tuning of classes whose hypotheses have an oracle and no list. */
#ifndef DIMSAT_BASE_TUNING_UNLISTED_H
#define DIMSAT_BASE_TUNING_UNLISTED_H

enum {
  /* A family whose count is in doubt is listed if that takes no more memory than this: about a
   * million concepts, so that a trial which fails costs a fraction of a second. */
  TRIAL_LISTING_BYTES = 32 << 20,
  /* On words up to this length, four states give every labelling, and there the listing stops. */
  AUTOMATA_SOON_COMPLETE = 3,

  /* The search from below gives up after so many leaves that H fits. */
  UNLISTED_LEAVES_FROM_BELOW = 256,
  /* A pass for sdim starts again after so many, with the hypotheses that it has found. */
  UNLISTED_LEAVES_PER_PASS = 256,
  /* Their images serve as well, but one orbit can outgrow the memory. A pass adds 8 MB at most. */
  UNLISTED_IMAGE_WORDS = 1 << 20,
  /* The oracle's last hypotheses are tried before it is asked. That costs less than one answer. */
  UNLISTED_RECENT_ROWS = 1024,
  /* From the top down, a pass rules out this share of the open values, and one more. */
  UNLISTED_STEP_DIVISOR = 4,
};

#endif
