/* Classes that keep lists of points in place of rows. */
#include "base/pace.h"
#include "base/tuning/sparse.h"
#include "class/class.h"

bool lists_pay(size_t points, size_t concepts, size_t ones) {
  return points >= SPARSE_FEWEST_POINTS && ones <= points * concepts / SPARSE_LABELS_PER_ONE;
}

Status class_check_sparse_limit(Run *run, double points) {
  if (points <= MAX_SPARSE_POINTS) return DIMSAT_OK;
  return run_fail(run, DIMSAT_TOO_LARGE,
                  "the class is over the limit of %d points, and of %d for a graph or sets",
                  MAX_POINTS, MAX_SPARSE_POINTS);
}

Status class_adopt_sparse(Arena *owner, const IndexLists *targets, Class **out) {
  Rows counted = rows_empty(targets->width);
  counted.count = targets->count;
  TRY(class_adopt(owner, &counted, targets->count, out));
  (*out)->sparse = targets;
  return DIMSAT_OK;
}

/* Onto a row of zeros. */
static void write_row(IndexList set, Word *row) {
  for (size_t i = 0; i < set.count; i++) bit_set(row, set.at[i]);
}

Status class_make_rows(Run *run, Class *cls) {
  const IndexLists *lists = cls->sparse;
  if (!lists) return DIMSAT_OK;
  TRY(class_check_limits(run, (double)lists->width, (double)lists->count));
  Rows rows;
  TRY(rows_new(&cls->arena, lists->width, lists->count, &rows));
  for (size_t i = 0; i < lists->count; i++) {
    write_row(index_lists_at(lists, i), rows_at(&rows, i));
    TRY(pace_step(run, i, rows.words));
  }
  cls->targets = rows;
  cls->hypotheses = rows;
  cls->sparse = NULL;
  return DIMSAT_OK;
}

/* A set fits if it has all the positive examples and no other point of the sample. */
static bool list_fits(IndexList set, Sample sample, size_t positives) {
  size_t found = 0;
  for (size_t i = 0; i < set.count; i++) {
    if (!bit_get(sample.support, set.at[i])) continue;
    if (!bit_get(sample.labels, set.at[i])) return false;
    found++;
  }
  return found == positives;
}

size_t class_fitting_target(const Class *cls, Sample sample) {
  if (!cls->sparse) return rows_fit(&cls->targets, sample);
  size_t positives = bits_count(sample.labels, cls->words);
  for (size_t target = 0; target < cls->sparse->count; target++)
    if (list_fits(index_lists_at(cls->sparse, target), sample, positives)) return target;
  return NONE;
}

const Word *class_row(Arena *arena, const Class *cls, size_t hypothesis) {
  if (!cls->sparse) return rows_at(&cls->hypotheses, hypothesis);
  Word *row = NEW(arena, Word, cls->words);
  if (row) write_row(index_lists_at(cls->sparse, hypothesis), row);
  return row;
}
