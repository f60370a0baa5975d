/* Turns a claim about vc, td_min, rtd and targets into boxes of bounds. It halves the space of
 * their values until interval arithmetic decides the claim. A box in which the claim is false is
 * then grown as far as that stays so, since each bound that goes makes the formula easier. */
#include "hunt/hunt.h"

enum { MOST_BOXES = 256, MOST_JUDGEMENTS = 100000 };

typedef struct {
  Arena *arena;
  Calculator calculator;
  size_t quantity[MAX_VARIABLES]; /* by variable; NONE for `points` */
  bool used[UNKNOWN_QUANTITIES];
  Box whole;
  VECTOR(Box) boxes;
  size_t judgements;
} Cover;

static Status judge(Cover *cover, const Box *box, Verdict *out) {
  Calculator *calculator = &cover->calculator;
  for (size_t i = 0; i < calculator->claim->variable_count; i++) {
    size_t q = cover->quantity[i];
    if (q != NONE) calculator->ranges[i] = range_of((int64_t)box->least[q], (int64_t)box->most[q]);
  }
  cover->judgements++;
  TRY(run_poll(cover->arena->run));
  return calculator_judge(calculator, calculator->claim->root, out);
}

/* Bisects between where one end of the box is and `limit`. */
static Status grow_end(Cover *cover, Box *box, size_t *end, size_t limit) {
  size_t good = *end;
  while (good != limit) {
    bool upwards = good < limit;
    Verdict verdict;
    *end = (good + limit + upwards) / 2;
    TRY(judge(cover, box, &verdict));
    if (verdict == VERDICT_FALSE)
      good = *end;
    else
      limit = upwards ? *end - 1 : *end + 1;
  }
  *end = good;
  return DIMSAT_OK;
}

static bool within(const Box *part, const Box *box) {
  for (size_t q = 0; q < UNKNOWN_QUANTITIES; q++)
    if (part->least[q] < box->least[q] || part->most[q] > box->most[q]) return false;
  return true;
}

static Status add_grown(Cover *cover, Box box) {
  for (size_t q = UNKNOWN_QUANTITIES; q-- > 0;) {
    TRY(grow_end(cover, &box, &box.least[q], cover->whole.least[q]));
    TRY(grow_end(cover, &box, &box.most[q], cover->whole.most[q]));
  }
  return PUSH(cover->arena, cover->boxes, box);
}

static bool too_intricate(const Cover *cover) {
  return cover->boxes.count > MOST_BOXES || cover->judgements > MOST_JUDGEMENTS;
}

/* By their definitions td_min <= rtd and 2^vc <= targets, which is hard for a solver to see. */
static bool is_void(const Box *box) {
  return box->least[UNKNOWN_TD_MIN] > box->most[UNKNOWN_RTD] ||
         word_bit(box->least[UNKNOWN_VC]) > box->most[UNKNOWN_TARGETS];
}

static Status cover_box(Cover *cover, Box box) {
  if (is_void(&box)) return DIMSAT_OK;
  for (size_t i = 0; i < cover->boxes.count; i++)
    if (within(&box, &cover->boxes.at[i])) return DIMSAT_OK;
  Verdict verdict;
  TRY(judge(cover, &box, &verdict));
  if (verdict == VERDICT_TRUE || too_intricate(cover)) return DIMSAT_OK;
  if (verdict == VERDICT_FALSE) return add_grown(cover, box);
  for (size_t q = 0; q < UNKNOWN_QUANTITIES; q++) {
    if (!cover->used[q] || box.least[q] == box.most[q]) continue;
    Box low = box, high = box;
    low.most[q] = (box.least[q] + box.most[q]) / 2;
    high.least[q] = low.most[q] + 1;
    TRY(cover_box(cover, low));
    return cover_box(cover, high);
  }
  /* The claim is undefined or tied here. If a class has these values, examining it will say so. */
  return PUSH(cover->arena, cover->boxes, box);
}

/* False if the claim has a variable that the formula lacks. */
static bool match_variables(Cover *cover, size_t points) {
  static const char *const NAMES[UNKNOWN_QUANTITIES] = {"vc", "td_min", "rtd", "targets"};
  const Claim *claim = cover->calculator.claim;
  for (size_t i = 0; i < claim->variable_count; i++) {
    size_t q = 0;
    while (q < UNKNOWN_QUANTITIES && strcmp(NAMES[q], claim->variables[i].name) != 0) q++;
    if (q == UNKNOWN_QUANTITIES && claim->variables[i].kind != VARIABLE_POINTS) return false;
    cover->quantity[i] = q < UNKNOWN_QUANTITIES ? q : NONE;
    cover->calculator.ranges[i] = range_of((int64_t)points, (int64_t)points);
    if (q < UNKNOWN_QUANTITIES) cover->used[q] = true;
  }
  return !claim->root->sweeps;
}

Status hunt_boxes(Hunt *hunt, size_t points, UnknownClass *out) {
  *out = (UnknownClass){0};
  if (points > UNKNOWN_MAX_POINTS) return DIMSAT_OK;
  Cover cover = {.arena = hunt->arena, .whole = unknown_class_whole(points)};
  TRY(calculator_open(hunt->arena, hunt->claim, &cover.calculator));
  if (!match_variables(&cover, points)) return DIMSAT_OK;
  TRY(cover_box(&cover, cover.whole));
  UnknownClass unknown = {points, &hunt->invariance, cover.boxes.at, cover.boxes.count};
  if (!too_intricate(&cover) && unknown_class_within_reach(&unknown)) *out = unknown;
  return DIMSAT_OK;
}
