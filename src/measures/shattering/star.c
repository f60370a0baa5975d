/* The star number. Some target fits the centre, so take one of each orbit in turn, and view every
 * other target as the set of points where it differs. A star is then a choice of points each of
 * which has a private set: one that holds no other chosen point. Each point is left out or chosen,
 * and a set is kept only while it may still become private. In a long search a point is left out
 * together with its orbit under the symmetries that fix the target and the chosen points. */
#include "encodings/listed/star.h"
#include "base/pace.h"
#include "base/pool.h"
#include "measures/analysis.h"
#include "measures/cnf.h"
#include "measures/incumbent.h"
#include "measures/narrowing.h"
#include "measures/shattering/star_bounds.h"
#include "measures/targets.h"

enum { WORK_PER_LABEL = 64, FREE_WORK = 1 << 18 };

typedef struct {
  Incumbent incumbent;
  const Rows *targets;
  const Word *distinct;
  const TargetOrbits *orbits;
  bool symmetric;
  Worker *workers;
} Job;

typedef struct {
  Job *job;
  Arena *arena;
  const Word *centre;
  Rows sets;   /* a node's sets come first */
  Rows common; /* by chosen point: the open points that lie in all its private sets */
  Word *served, *reached, *safe;
  /* A node is its chosen points, its open points, the number of its sets, and the point that was
   * chosen last if its stabiliser is still to be found, or else NONE. */
  VECTOR(Word) stack;
  uint32_t *scores; /* by point */
  Pace pace;
  VECTOR(Group) groups; /* by the number of chosen points; empty without symmetry */
  Example *least;
} Seeker;

/* Keeps the sets that can be private if at most `slack` more open points are left out. Marks the
 * chosen points that have one as served, and the open points that could as reached. Those that
 * have one even if no point is left out are safe. Returns how many sets have no chosen point. */
INLINE size_t sift_sets(Seeker *s, Word *node, size_t slack, size_t words) {
  const Word *chosen = node, *open = node + words;
  size_t kept = 0, unclaimed = 0, count = node[2 * words];
  bits_clear(s->served, 3 * words);
  for (size_t i = 0; i < count; i++) {
    Word *set = s->sets.bits + i * words;
    size_t inside = bits_count_common(set, chosen, words);
    size_t members = inside + bits_count_common(set, open, words);
    if (inside > 1 || members - 1 > slack) continue;
    for (size_t w = 0; w < words && members == 1; w++) s->safe[w] |= set[w] & (chosen[w] | open[w]);
    if (inside) {
      size_t at = 0;
      while (!(set[at] & chosen[at])) at++;
      size_t owner = at * WORD_BITS + word_first(set[at] & chosen[at]);
      Word *common = s->common.bits + owner * words, fresh = bit_get(s->served, owner) - (Word)1;
      for (size_t w = 0; w < words; w++) common[w] = (common[w] | fresh) & set[w];
      bit_set(s->served, owner);
    } else {
      unclaimed++;
      for (size_t w = 0; w < words; w++) s->reached[w] |= set[w];
    }
    for (size_t w = 0; w < words; w++) {
      Word displaced = s->sets.bits[kept * words + w];
      s->sets.bits[kept * words + w] = set[w];
      set[w] = displaced;
    }
    kept++;
  }
  s->pace.work += count * words;
  node[2 * words] = kept;
  return unclaimed;
}

/* Leaves out the open points that cannot be chosen, until none is left to leave out. */
INLINE Status settle(Seeker *s, Word *node, bool *hopeful, size_t words) {
  Word *chosen = node, *open = node + words;
  *hopeful = false;
  for (bool changed = true; changed;) {
    TRY(pace_spend(&s->pace, s->arena->run, words));
    size_t best = s->job->incumbent.best, size = bits_count(chosen, words);
    size_t most = size + bits_count(open, words);
    if (most <= best) return DIMSAT_OK;
    size_t unclaimed = sift_sets(s, node, most - best - 1, words);
    changed = bits_count(s->safe, words) > best;
    if (changed) TRY(incumbent_offer(&s->job->incumbent, s->centre, s->safe));
    if (!bits_equal(s->served, chosen, words) || size + unclaimed <= best) return DIMSAT_OK;
    FOR_EACH_BIT (x, chosen, words)
      for (size_t w = 0; w < words; w++) s->reached[w] &= ~s->common.bits[x * words + w];
    changed |= !bits_within(open, s->reached, words);
    for (size_t w = 0; w < words; w++) open[w] &= s->reached[w];
  }
  *hopeful = true;
  return DIMSAT_OK;
}

/* The open point that is in the way of most sets. */
INLINE size_t pick_point(Seeker *s, const Word *node, size_t words) {
  const Word *open = node + words;
  FOR_EACH_BIT (x, open, words) s->scores[x] = 0;
  for (size_t i = 0; i < node[2 * words]; i++) {
    const Word *set = s->sets.bits + i * words;
    for (size_t w = 0; w < words; w++)
      for (Word rest = set[w] & open[w]; rest; rest &= rest - 1)
        s->scores[w * WORD_BITS + word_first(rest)]++;
  }
  size_t best = bits_next(open, words, 0);
  FOR_EACH_BIT (x, open, words)
    if (s->scores[x] > s->scores[best]) best = x;
  return best;
}

static void keep_groups(Seeker *s, size_t count) {
  while (s->groups.count > count) arena_release(s->arena, s->groups.at[--s->groups.count].images);
}

static Status leave_out_orbit(Seeker *s, Word *node, size_t point) {
  size_t words = s->sets.words, depth = bits_count(node, words), last = node[2 * words + 1];
  if (last != NONE && depth <= s->groups.count) {
    Group group;
    keep_groups(s, depth);
    TRY(group_stabiliser(s->arena, &s->groups.at[depth - 1], example_of(last, false), true,
                         &group));
    if (group.count) TRY(PUSH(s->arena, s->groups, group));
  }
  node[2 * words + 1] = NONE;
  if (depth >= s->groups.count) return DIMSAT_OK;
  group_orbits(&s->groups.at[depth], s->least);
  FOR_EACH_BIT (x, node + words, words)
    if (s->least[example_of(x, false)] == s->least[example_of(point, false)])
      bit_clear(node + words, x);
  return DIMSAT_OK;
}

/* Leaves nodes on the stack if it runs out of patience. */
INLINE Status seek_of(Seeker *s, size_t patience, size_t words) {
  size_t stride = 2 * words + 2;
  while (s->stack.count && s->pace.work < patience && !incumbent_reached(&s->job->incumbent)) {
    TRY(RESERVE(s->arena, s->stack, s->stack.count + stride));
    Word *node = s->stack.at + s->stack.count - stride;
    bool hopeful;
    TRY(settle(s, node, &hopeful, words));
    if (!hopeful) {
      s->stack.count -= stride;
      continue;
    }
    size_t point = pick_point(s, node, words);
    bit_clear(node + words, point);
    bits_copy(node + stride, node, stride);
    bit_set(node, point);
    node[2 * words + 1] = point;
    if (s->groups.count) TRY(leave_out_orbit(s, node + stride, point));
    s->stack.count += stride;
  }
  return DIMSAT_OK;
}

HOT static Status seek(Seeker *s, size_t patience) {
  size_t words = s->sets.words;
  bits_clear(s->stack.at, words);
  bits_copy(s->stack.at + words, s->job->distinct, words);
  s->stack.at[2 * words] = s->sets.count;
  s->stack.at[2 * words + 1] = NONE;
  s->stack.count = 2 * words + 2;
  s->pace = (Pace){0};
  return BY_WIDTH(words, seek_of, s, patience);
}

/* The sets, with the empty one first. */
static void load_sets(Seeker *s, size_t centre) {
  const Rows *targets = s->job->targets;
  s->centre = rows_at(targets, centre);
  for (size_t i = 0; i < targets->count; i++) {
    const Word *row = rows_at(targets, i == centre ? 0 : i ? i : centre);
    for (size_t w = 0; w < targets->words; w++)
      rows_at(&s->sets, i)[w] = (row[w] ^ s->centre[w]) & s->job->distinct[w];
  }
}

/* The symmetries that keep the empty set are those that fix the centre. */
static Status find_stabiliser(Seeker *s, double seconds) {
  Class sets = class_view(&s->sets, 1, false);
  Symmetry symmetry;
  if (!s->least) s->least = NEW(s->arena, Example, 2 * sets.points);
  if (!s->least) return DIMSAT_NO_MEMORY;
  TRY(symmetry_find(s->arena, &sets, seconds, &symmetry));
  return PUSH(s->arena, s->groups, symmetry.group);
}

static Status take_seat(Job *job, Worker *seat) {
  size_t points = job->targets->width, words = job->targets->words;
  Seeker *s = NEW(&seat->arena, Seeker, 1);
  Word *marks = NEW(&seat->arena, Word, 3 * words);
  uint32_t *scores = NEW(&seat->arena, uint32_t, points);
  if (!s || !marks || !scores) return DIMSAT_NO_MEMORY;
  *s = (Seeker){.job = job, .arena = &seat->arena, .served = marks, .scores = scores};
  s->reached = marks + words;
  s->safe = marks + 2 * words;
  TRY(rows_new(s->arena, points, job->targets->count, &s->sets));
  TRY(rows_new(s->arena, points, points, &s->common));
  TRY(RESERVE(s->arena, s->stack, 8 * (2 * words + 2)));
  seat->state = s;
  return DIMSAT_OK;
}

static Status try_centre(void *context, unsigned worker, size_t item) {
  Job *job = context;
  if (incumbent_reached(&job->incumbent)) return DIMSAT_OK;
  if (!job->workers[worker].state) TRY(take_seat(job, &job->workers[worker]));
  Seeker *s = job->workers[worker].state;
  size_t centre = job->orbits->leaders[item], labels = s->sets.count * s->sets.width;
  keep_groups(s, 0);
  load_sets(s, centre);
  TRY(seek(s, job->symmetric ? FREE_WORK + WORK_PER_LABEL * labels : NONE));
  if (!s->stack.count || incumbent_reached(&job->incumbent)) return DIMSAT_OK;
  load_sets(s, centre);
  TRY(find_stabiliser(s, 1 + (double)labels * 2e-7));
  return seek(s, NONE);
}

static Status search(Arena *scratch, Job *job) {
  Analysis *analysis = job->incumbent.analysis;
  TRY(star_offer_greedy(scratch, &job->incumbent));
  if (!incumbent_reached(&job->incumbent)) TRY(star_cap_by_colouring(scratch, &job->incumbent));
  if (incumbent_reached(&job->incumbent)) return DIMSAT_OK;
  TRY(targets_distinct_points(analysis, &job->distinct));
  TRY(targets_orbits(analysis, &job->orbits));
  job->symmetric = job->orbits->count < job->targets->count;
  TRY(workers_new(scratch, &job->workers));
  return pool_each(analysis->run, job->orbits->count, try_centre, job);
}

static Status find_star(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  Job job = {.targets = &analysis->cls->targets};
  incumbent_open(&job.incumbent, analysis, goal, result, &result->witness.sample);
  TRY(analysis->run->settings.engine == DIMSAT_ENGINE_SAT
          ? incumbent_by_sat(scratch, &job.incumbent)
          : search(scratch, &job));
  incumbent_finish(&job.incumbent);
  return DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_star, analysis, goal, result);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  Sample centre = result->witness.sample;
  if (!centre.support) return !result->lower.numerator;
  Word *flips = NEW(scratch, Word, cls->words);
  if (!flips) return false;
  rows_fit_flips(&cls->targets, centre, flips);
  return (int64_t)sample_breadth(centre, cls->words) == result->lower.numerator &&
         rows_fit(&cls->targets, centre) != NONE && bits_equal(flips, centre.support, cls->words);
}

static const MeasureCnf STAR_CNF = {.encoding = encode_star, .decode = decode_sample_witness};

static const Inequality STAR_INEQUALITIES[] = {{.lesser = &VC, .greater = &STAR}, {0}};

const Measure STAR = {
    .name = "star",
    .summary = "star number",
    .group = MEASURES_OF_SHATTERING,
    .cost = 25,
    .inequalities = STAR_INEQUALITIES,
    .bound = bound_by_examples,
    .narrow = narrow,
    .legend = {.sample = "centre", .sample_is_centre = true},
    .check = check,
    .cnf = &STAR_CNF,
};
