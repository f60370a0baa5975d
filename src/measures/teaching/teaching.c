#include "measures/teaching/teaching.h"

Status teaching_open(Arena *scratch, Analysis *analysis, Teaching *out) {
  const Class *cls = analysis->cls;
  *out = (Teaching){.analysis = analysis, .all_points = NEW(scratch, Word, cls->words)};
  if (!out->all_points) return DIMSAT_NO_MEMORY;
  bits_fill(out->all_points, cls->points);
  TRY(targets_orbits(analysis, &out->orbits));
  TRY(rows_new(scratch, cls->points, cls->targets.count, &out->sets));
  return workers_new(scratch, &out->workers);
}

Status teaching_pose(Teaching *teaching, unsigned worker, const Rows *rows, size_t index,
                     HittingSolver **out) {
  Worker *seat = &teaching->workers[worker];
  *out = seat->state;
  if (!*out) TRY(hitting_new(&seat->arena, rows->width, out));
  seat->state = *out;
  hitting_clear(*out);
  return hitting_add_disagreements(*out, rows, (Sample){teaching->all_points, rows_at(rows, index)},
                                   index);
}
