/* A smallest teaching set of one target: the fewest points that meet its disagreement with each
 * other target. */
#include "commands/ask/answer.h"

#include "commands/learn/given.h"
#include "search/hitting.h"

static Status find_smallest(Inquiry *inquiry) {
  const Class *cls = inquiry->cls;
  Arena *arena = &inquiry->arena;
  TRY(given_target(arena, cls, inquiry->asked->target, &inquiry->target));
  Word *row = rows_at(&cls->targets, inquiry->target);
  Word *points = NEW(arena, Word, cls->words);
  if (!points) return DIMSAT_NO_MEMORY;
  bits_fill(points, cls->points);
  HittingSolver *hitting;
  size_t size;
  TRY(hitting_new(arena, cls->points, &hitting));
  TRY(hitting_add_disagreements(hitting, &cls->targets, (Sample){points, row}, inquiry->target));
  TRY(sample_new(arena, cls->points, &inquiry->sample));
  Status status = hitting_smallest(hitting, 0, points, &size);
  /* If none was found, these are still all the points, which teach any target. */
  sample_from_row(inquiry->sample, row, points, cls->words);
  inquiry->upper = bits_count(points, cls->words);
  inquiry->lower = status ? cls->targets.count > 1 : inquiry->upper;
  return status;
}

static bool check_teaching_set(const Inquiry *inquiry, Arena *scratch) {
  (void)scratch;
  if (!inquiry->sample.support) return inquiry->answer != ASK_YES;
  const Class *cls = inquiry->cls;
  for (size_t c = 0; c < cls->targets.count; c++) {
    bool fits = sample_agrees(inquiry->sample, rows_at(&cls->targets, c), cls->words);
    if (fits != (c == inquiry->target)) return false;
  }
  return sample_breadth(inquiry->sample, cls->words) == inquiry->upper;
}

static void explain_teaching_set(Inquiry *inquiry) {
  if (!inquiry->sample.support) return;
  explain_concept(inquiry, "target", inquiry->target);
  explain_sample(inquiry, "sample", "no other target fits", inquiry->sample);
}

const AskMethod SMALLEST_TEACHING_SET = {
    .answer = find_smallest, .check = check_teaching_set, .explain = explain_teaching_set};
