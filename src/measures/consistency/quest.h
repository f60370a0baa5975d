/* The searches for cdim, sdim and sph. Each looks through samples outside H for one whose value
 * beats the best so far. */
#ifndef DIMSAT_MEASURES_CONSISTENCY_QUEST_H
#define DIMSAT_MEASURES_CONSISTENCY_QUEST_H

#include "class/class.h"
#include "class/group.h"

/* Pruning rules, which tests turn off to see that no value changes. */
enum {
  RULE_ORBITS = 1,   /* all of dominance.h */
  RULE_IMAGES = 2,   /* its symmetries that move the decisions */
  RULE_COUNTING = 4, /* too few open points or witnesses to beat the best */
  RULE_SUPPORT = 8,  /* closing examples that would leave another without a witness */
  RULE_BLOCKING = 16 /* blocked.h */
};

typedef struct {
  const Class *cls; /* H is not everything */
  const Group *group;
  atomic_size_t best;   /* only greater values are looked for; raised as they are found */
  size_t ceiling;       /* the search ends once `best` gets here */
  size_t shard, shards; /* 0 shards: the whole search */
  Word split_hash;      /* set when the shards' shares are known */
  unsigned rules_off;
  /* Called for each new best, by one thread at a time. A centre is its own certificate. */
  Status (*improve)(void *context, Sample sample, Sample certificate);
  void *context;
  atomic_flag improving;
} Quest;

/* Each returns DIMSAT_OK when the ceiling is reached or nothing in the shard beats `best`. */
Status quest_sph(Run *run, Quest *quest);
Status quest_sdim(Run *run, Quest *quest);
Status quest_cdim(Run *run, Quest *quest);
/* Looks only for a sphere whose size is the ceiling. */
Status quest_sphere_of_size(Run *run, Quest *quest);

INLINE size_t quest_best(const Quest *quest) {
  return atomic_load_explicit(&quest->best, memory_order_relaxed);
}
INLINE bool quest_over(const Quest *quest) { return quest_best(quest) >= quest->ceiling; }
/* Reports a sample with a narrowest certificate, if that beats the best. */
Status quest_offer(Quest *quest, Sample sample, Sample certificate);

#endif
