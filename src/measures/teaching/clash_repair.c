/* Local search. In each step a target that clashes adds a point, or swaps one, so as to leave the
 * least weight of clashes. A pair weighs more each time that it is found to clash, which lifts the
 * search out of a local minimum.
 *
 * Every clash has a target in the queue: a step can only make clashes with its own target, and it
 * queues both ends of those. So an empty queue means that there is none. */
#include "measures/teaching/clash.h"

#include "base/pace.h"
#include "base/random.h"
#include "base/tuning/teaching.h"

typedef struct {
  const Rows *targets;
  Rows *sets;
  TeacherKind teacher;
  size_t limit;
  Random random;
  uint32_t *times_clashed; /* by pair; in a large class, pairs share */
  size_t pair_slots;

  size_t *queue; /* in no order */
  size_t queued;
  bool *is_queued; /* by target */

  /* The rest is about the current target. Its points have the slots 0, 1, ... in rising order. A
   * pair that just one of them tells apart relies on that slot. A pair that clashes counts as
   * relying on the slot `limit`. */
  size_t *fragile; /* the other targets of all those pairs */
  int64_t *relied; /* by slot: the weight that relies on it */
  int64_t *served; /* by slot and point: the part of that weight that this point would tell apart */
} ClashRepair;

static void enqueue(ClashRepair *repair, size_t target) {
  if (repair->is_queued[target]) return;
  repair->queue[repair->queued++] = target;
  repair->is_queued[target] = true;
}

static size_t dequeue_at_random(ClashRepair *repair) {
  size_t place = random_below(&repair->random, repair->queued);
  size_t target = repair->queue[place];
  repair->queue[place] = repair->queue[--repair->queued];
  repair->is_queued[target] = false;
  return target;
}

/* How many of the owner's points tell it from the other target. */
INLINE size_t count_telling(const ClashRepair *repair, size_t owner, size_t other, size_t words) {
  const Word *rows = repair->targets->bits;
  const Word *points = repair->sets->bits + owner * words;
  size_t count = 0;
  for (size_t w = 0; w < words; w++)
    count += word_count((rows[owner * words + w] ^ rows[other * words + w]) & points[w]);
  return count;
}

INLINE size_t slot_relied_on(const ClashRepair *repair, size_t c, size_t d, size_t words) {
  const Word *own = rows_at(repair->targets, c);
  const Word *other = rows_at(repair->targets, d);
  size_t slot = 0;
  FOR_EACH_BIT (x, rows_at(repair->sets, c), words) {
    if (bit_get(own, x) != bit_get(other, x)) return slot;
    slot++;
  }
  return repair->limit;
}

/* Adds a fragile pair of the current target c to `relied` and `served`. */
INLINE void weigh_pair(ClashRepair *repair, size_t c, size_t d, size_t words) {
  size_t slot = slot_relied_on(repair, c, d, words);
  size_t pair = MIN(c, d) * repair->targets->count + MAX(c, d);
  uint32_t *times_clashed = &repair->times_clashed[pair % repair->pair_slots];
  if (slot == repair->limit) *times_clashed += 1;
  int64_t weight = (int64_t)*times_clashed + 1;
  repair->relied[slot] += weight;
  int64_t *served = repair->served + slot * repair->targets->width;
  const Word *own = rows_at(repair->targets, c);
  const Word *other = rows_at(repair->targets, d);
  for (size_t w = 0; w < words; w++) {
    Word telling = (own[w] ^ other[w]) & teacher_points(repair->teacher, own[w]);
    for (Word rest = telling; rest; rest &= rest - 1)
      served[w * WORD_BITS + word_first(rest)] += weight;
  }
}

/* A slot past the last point is empty already. */
static void empty_slot(Word *points, size_t words, size_t slot) {
  size_t current = 0;
  FOR_EACH_BIT (x, points, words) {
    if (current == slot) bit_clear(points, x);
    current++;
  }
}

/* Puts a point that cures some clash into the slot where it gains most, unless all lose. Ties are
 * broken at random. */
static void make_best_swap(ClashRepair *repair, size_t c) {
  Word *set = rows_at(repair->sets, c);
  size_t points = repair->targets->width;
  size_t size = bits_count(set, repair->sets->words);
  /* While there is room, only the free slot after the last point is worth trying. */
  bool has_room = size < repair->limit;
  size_t first_slot = has_room ? size : 0;
  size_t past_slots = has_room ? size + 1 : size;
  const int64_t *cured = repair->served + repair->limit * points;
  int64_t best_gain = 0;
  size_t best_point = NONE;
  size_t best_slot = 0;
  size_t ties = 0;
  for (size_t slot = first_slot; slot < past_slots; slot++)
    for (size_t x = 0; x < points; x++) {
      int64_t broken = repair->relied[slot] - repair->served[slot * points + x];
      int64_t gain = cured[x] - broken;
      if (!cured[x] || gain < best_gain) continue;
      ties = gain > best_gain ? 1 : ties + 1;
      best_gain = gain;
      if (random_below(&repair->random, ties) != 0) continue;
      best_point = x;
      best_slot = slot;
    }
  if (best_point == NONE) return;
  empty_slot(set, repair->sets->words, best_slot);
  bit_set(set, best_point);
  ASSERT_HOT(bits_count(set, repair->sets->words) <= repair->limit);
}

INLINE void repair_target_with_words(ClashRepair *repair, size_t c, size_t words) {
  size_t targets = repair->targets->count;
  size_t fragile = 0;
  bool clashes = false;
  for (size_t d = 0; d < targets; d++) {
    if (count_telling(repair, d, c, words) || d == c) continue;
    size_t telling = count_telling(repair, c, d, words);
    if (telling <= 1) repair->fragile[fragile++] = d;
    clashes |= telling == 0;
  }
  if (!clashes) return;
  size_t slots = repair->limit + 1;
  memset(repair->relied, 0, slots * sizeof *repair->relied);
  memset(repair->served, 0, slots * repair->targets->width * sizeof *repair->served);
  for (size_t i = 0; i < fragile; i++) weigh_pair(repair, c, repair->fragile[i], words);
  make_best_swap(repair, c);
  for (size_t i = 0; i < fragile; i++) {
    size_t d = repair->fragile[i];
    if (count_telling(repair, c, d, words)) continue;
    enqueue(repair, d);
    enqueue(repair, c);
  }
}

HOT static void repair_target(ClashRepair *repair, size_t c) {
  BY_WIDTH(repair->targets->words, repair_target_with_words, repair, c);
}

static Status repair_sets(Arena *arena, const Rows *targets, TeacherKind teacher, size_t limit,
                          size_t steps, Rows *sets, Clashes *out) {
  size_t count = targets->count;
  size_t pair_slots = MIN(count * count, CLASH_REPAIR_MOST_WEIGHTS);
  /* A longer try gets another seed, and so does not repeat the last. */
  ClashRepair repair = {.targets = targets,
                        .sets = sets,
                        .teacher = teacher,
                        .limit = limit,
                        .random = {steps},
                        .times_clashed = NEW(arena, uint32_t, pair_slots),
                        .pair_slots = pair_slots,
                        .queue = NEW(arena, size_t, count),
                        .is_queued = NEW(arena, bool, count),
                        .fragile = NEW(arena, size_t, count),
                        .relied = NEW(arena, int64_t, limit + 1),
                        .served = NEW(arena, int64_t, (limit + 1) * targets->width)};
  if (arena->exhausted) return DIMSAT_NO_MEMORY;
  bits_clear(sets->bits, count * sets->words);
  for (size_t c = 0; c < count; c++) enqueue(&repair, c);
  Pace pace = {0};
  size_t work_per_step = (count + limit * WORD_BITS) * targets->words;
  for (size_t step = 0; step < steps && repair.queued; step++) {
    repair_target(&repair, dequeue_at_random(&repair));
    TRY(pace_spend(&pace, arena->run, work_per_step));
  }
  if (!repair.queued) *out = CLASHES_AVOIDED;
  return DIMSAT_OK;
}

Status clashes_repair(Run *run, const Rows *targets, TeacherKind teacher, size_t limit,
                      size_t steps, Rows *sets, Clashes *out) {
  *out = CLASHES_UNKNOWN;
  Arena arena = arena_open(run);
  Status status = repair_sets(&arena, targets, teacher, limit, steps, sets, out);
  arena_close(&arena);
  return status;
}
