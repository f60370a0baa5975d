/* What the searches for cdim, sdim and sph have in common: each looks through samples outside H for
 * one whose value beats the best so far. */
#ifndef DIMSAT_SEARCH_QUEST_H
#define DIMSAT_SEARCH_QUEST_H

#include "class/class.h"
#include "class/group.h"

typedef struct {
  const Class *cls; /* H is not everything */
  const Group *group;
  size_t best;          /* only greater values are looked for; updated as they are found */
  size_t ceiling;       /* the search ends once `best` gets here */
  size_t shard, shards; /* 0 shards: the whole search */
  Word split_hash;      /* set when the cubes for the shards are known */
  /* Called for each new best, by one thread at a time. A centre is its own certificate. */
  Status (*improve)(void *context, Sample sample, Sample certificate);
  void *context;
} Quest;

/* Each returns DIMSAT_OK when the ceiling is reached or nothing in the shard beats `best`. */
Status quest_sph(Run *run, Quest *quest);
Status quest_sdim(Run *run, Quest *quest);
Status quest_cdim(Run *run, Quest *quest);
/* Looks only for a sphere whose size is the ceiling. */
Status quest_sphere_of_size(Run *run, Quest *quest);

#endif
