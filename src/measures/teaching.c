#include "measures/teaching.h"

Status teaching_open(Arena *scratch, Analysis *analysis, Teaching *out) {
  const Class *cls = analysis->cls;
  *out = (Teaching){.analysis = analysis, .all_points = NEW(scratch, Word, cls->words)};
  if (!out->all_points) return DIMSAT_NO_MEMORY;
  bits_fill(out->all_points, cls->points);
  TRY(shared_orbits(analysis, &out->orbits));
  TRY(rows_new(scratch, cls->points, cls->targets.count, &out->sets));
  return seats_new(scratch, &out->seats);
}

Status teaching_pose(Teaching *teaching, unsigned worker, const Rows *rows, size_t index,
                     Hitter **out) {
  Seat *seat = &teaching->seats[worker];
  *out = seat->state;
  if (!*out) TRY(hitter_new(&seat->arena, rows->width, out));
  seat->state = *out;
  hitter_clear(*out);
  return hitter_add_disagreements(*out, rows, (Sample){teaching->all_points, rows_at(rows, index)},
                                  index);
}
