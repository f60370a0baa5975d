/* Effort in the searches for vc and star. Neither is cut into shards. */
#ifndef DIMSAT_BASE_TUNING_SHATTERING_H
#define DIMSAT_BASE_TUNING_SHATTERING_H

/* A search starts without symmetry, and starts again with it once it has cost about as much as
 * finding the group would. That is a fixed amount of work for setting nauty up, and some for each
 * label of the class. At worst this doubles the time. */
enum {
  VC_PLAIN_WORK = 1 << 16,
  VC_PLAIN_WORK_PER_LABEL = 8,
  VC_LINK_WORK_PER_LABEL = 1, /* in a sparse search, whose unit was measured to be dearer */
  /* These are higher because a unit of work is cheaper here, and each centre needs its own group.
   */
  STAR_PLAIN_WORK = 1 << 18,
  STAR_PLAIN_WORK_PER_LABEL = 64,
};

#endif
