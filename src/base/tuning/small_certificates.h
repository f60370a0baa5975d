/* Tuning of the listing of small certificates. None of these changes how shards split. */
#ifndef DIMSAT_BASE_TUNING_SMALL_CERTIFICATES_H
#define DIMSAT_BASE_TUNING_SMALL_CERTIFICATES_H

enum {
  /* The fitting targets that are compared to choose a node's branches. A few find one with nearly
   * the fewest refuters, and all of them would cost more than the node. */
  LISTING_COMPARED_TARGETS = 32,
  /* The random descents that estimate the listing share about this much work, some milliseconds. */
  LISTING_PROBE_WORK = 1 << 22,
  /* Fewer descents say too little, and more would hold up a small class. */
  LISTING_FEWEST_PROBES = 32,
  LISTING_MOST_PROBES = 4096,
  /* An estimate refuses a formula only if it is so many times the limit. One that is nearer may be
   * wrong, and is left to the count. */
  LISTING_ESTIMATE_MARGIN = 4,
};

#endif
