/* How each search is run. It starts on one thread with a measured amount of work, which settles
 * small classes and gives the others a first bound. That part is the same in every shard. */
#include "measures/consistency/quest.h"

#include "measures/consistency/labellings.h"
#include "measures/consistency/minimal.h"
#include "measures/consistency/tree.h"
#include "measures/consistency/witnesses.h"
#include <math.h>
#include <sched.h>

enum { FIRST_WORK = 2000000, RESTARTS = 5, TRIAL_CUBES = 4, TRIAL_WORK = 50000000 };
enum { FIRST_SHARE = 127, LAST_SHARE = 9000 };
/* The split of a search that ended before it was split, and of the search by witnesses. */
enum { UNSPLIT = 1, SPLIT_BY_WITNESS = 2 };

Status quest_offer(Quest *quest, Sample sample, Sample certificate) {
  size_t value = sample_breadth(certificate, quest->cls->words);
  if (value <= quest_best(quest)) return DIMSAT_OK;
  Status status = DIMSAT_OK;
  while (atomic_flag_test_and_set(&quest->improving)) sched_yield();
  if (value > quest->best) {
    status = quest->improve(quest->context, sample, certificate);
    if (!status) quest->best = value;
  }
  atomic_flag_clear(&quest->improving);
  return status;
}

static Status begin(Walker *walker, uint64_t work, bool *done) {
  TRY(tree_attempt(walker, (Cube){0}, walker->work + work, done));
  if (*done) walker->quest->split_hash = UNSPLIT;
  return DIMSAT_OK;
}

static Status walk_plainly(Walker *walker) {
  bool done;
  TRY(begin(walker, FIRST_WORK, &done));
  return done ? DIMSAT_OK : tree_finish(walker);
}

/* The top of the tree is chosen by the certificates known, and at first there are none. */
static Status walk_with_restarts(Walker *walker) {
  const Class *cls = walker->quest->cls;
  uint64_t work = FIRST_WORK / 8 + 16 * cls->targets.count * cls->words;
  for (size_t restart = 0; restart < RESTARTS; restart++, work *= 2) {
    bool done;
    TRY(begin(walker, work, &done));
    if (done) return DIMSAT_OK;
  }
  return tree_finish(walker);
}

/* Walks one in `share` of the tree's cubes, for at most `work`, or until the best value rises. */
static Status sample_tree(Arena *scratch, Walker *walker, size_t share, double work, bool *done) {
  size_t best = quest_best(walker->quest);
  Cubes cubes;
  TRY(tree_split(walker, scratch, TRIAL_CUBES * share, &cubes));
  uint64_t limit = walker->work + (uint64_t)work;
  *done = true;
  for (size_t i = share / 2; *done && i < cubes.count && best == quest_best(walker->quest);
       i += share)
    TRY(tree_attempt(walker, cubes.at[i], limit, done));
  return DIMSAT_OK;
}

/* Sets `work` to the estimate for the search by witnesses if that beats the tree, else INFINITY.
 * The larger the tree, the smaller the share of it that is tried. */
static Status compare_searches(Walker *walker, double *work) {
  Quest *quest = walker->quest;
  *work = INFINITY;
  for (size_t best = 0, share = FIRST_SHARE; share <= LAST_SHARE && quest_best(quest) >= 3;) {
    if (best < quest_best(quest)) TRY(witnesses_estimate(walker->arena.run, quest, work));
    best = quest_best(quest);
    if (isinf(*work)) break;
    bool done;
    double allowed = *work / (double)share;
    Arena scratch = arena_open(walker->arena.run);
    Status status = sample_tree(&scratch, walker, share, MIN(allowed, TRIAL_WORK), &done);
    arena_close(&scratch);
    TRY(status);
    if (best < quest_best(quest)) continue;
    if (done) *work = INFINITY;
    if (done || allowed <= TRIAL_WORK) break;
    share = 8 * share - 1;
  }
  return DIMSAT_OK;
}

static Status walk_or_pick_witnesses(Walker *walker) {
  Run *run = walker->arena.run;
  Quest *quest = walker->quest;
  bool done;
  double work;
  TRY(begin(walker, FIRST_WORK, &done));
  if (done) return DIMSAT_OK;
  TRY(compare_searches(walker, &work));
  if (isfinite(work)) {
    /* An estimate can be far too low. Shards cannot change their minds, being unable to agree. */
    Run limited = run_child(run, quest->shards ? 0 : 0.1 + 10e-9 * work);
    quest->split_hash = SPLIT_BY_WITNESS;
    Status status = witnesses_search(&limited, quest);
    if (status != DIMSAT_TIMEOUT) return status;
    TRY(run_poll(run));
  }
  return tree_finish(walker);
}

static Status walk(Run *run, Quest *quest, const Rules *rules, Status (*plan)(Walker *)) {
  Walker walker;
  Status status = walker_open(run, quest, rules, &walker);
  if (!status) status = plan(&walker);
  arena_close(&walker.arena);
  return status;
}

static Status seek_minimal(Run *run, Quest *quest, Seek seek, Status (*plan)(Walker *)) {
  Arena arena = arena_open(run);
  Rules rules;
  Status status = minimal_rules(&arena, quest->cls, seek, &rules);
  if (!status) status = walk(run, quest, &rules, plan);
  arena_close(&arena);
  return status;
}

Status quest_sph(Run *run, Quest *quest) {
  return seek_minimal(run, quest, SEEK_SPHERE, walk_or_pick_witnesses);
}

Status quest_sphere_of_size(Run *run, Quest *quest) {
  return seek_minimal(run, quest, SEEK_EXACT_SPHERE, walk_plainly);
}

Status quest_sdim(Run *run, Quest *quest) {
  return seek_minimal(run, quest, SEEK_WIDE, walk_plainly);
}

Status quest_cdim(Run *run, Quest *quest) {
  Arena arena = arena_open(run);
  Rules rules;
  Status status = labelling_rules(&arena, quest->cls, &rules);
  if (!status) status = walk(run, quest, &rules, walk_with_restarts);
  arena_close(&arena);
  return status;
}
