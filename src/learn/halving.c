/* The halving learner asks the majority vote of the targets that are left, so a counterexample
 * removes at least half of them. With doubling only those of size at most 1 vote, then those of
 * size at most 2, 4 and so on, each round starting when the last has no voter left. */
#include "learn/learner.h"

typedef struct {
  Rows rounds; /* the targets that vote in each; none without doubling */
  Space voters;
} Halving;

static size_t round_of(uint32_t size) { return size > 1 ? halving_most(size - 1) : 0; }
enum { MAX_ROUNDS = 33 };

size_t doubling_most(const Class *cls) {
  size_t joining[MAX_ROUNDS] = {0}, voters = 0, most = 0;
  for (size_t i = 0; i < cls->targets.count; i++) joining[round_of(cls->sizes[i])]++;
  for (size_t round = 0; voters < cls->targets.count; round++) {
    voters += joining[round];
    if (joining[round]) most += halving_most(voters);
  }
  return most;
}

static Status open_halving(Classroom *room, void **self) {
  const Class *cls = room->cls;
  Halving *halving = *self = NEW(room->arena, Halving, 1);
  if (!halving) return DIMSAT_NO_MEMORY;
  if (!room->doubling) return DIMSAT_OK;
  if (!cls->sizes)
    return run_fail(room->run, DIMSAT_INVALID,
                    "--doubling doubles a size bound, but the concepts have no sizes");
  TRY(rows_new(room->arena, cls->targets.count, MAX_ROUNDS, &halving->rounds));
  for (size_t i = 0; i < cls->targets.count; i++)
    for (size_t round = round_of(cls->sizes[i]); round < MAX_ROUNDS; round++)
      bit_set(rows_at(&halving->rounds, round), i);
  return space_new(room->arena, &room->columns, &halving->voters);
}

static Status ask_halving(void *self, const Space *space, Sample plan, Query *query) {
  Halving *halving = self;
  (void)plan;
  if (halving->rounds.count) {
    const Word *round = rows_at(&halving->rounds, 0);
    while (!bits_meet(round, space->members, halving->rounds.words)) round += halving->rounds.words;
    space_set_common(&halving->voters, round, space->members);
    space = &halving->voters;
  }
  space_majority(space, query->row);
  return DIMSAT_OK;
}

const Learner HALVING = {"halving", MODEL_EQ, true, open_halving, ask_halving};
