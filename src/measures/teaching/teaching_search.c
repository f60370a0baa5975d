/* Workers write only to the rows of their own targets, so they need no lock. */
#include "measures/teaching/teaching_search.h"

#include "class/orbit.h"
#include "class/translations.h"
#include "measures/teaching/hitting_by_sat.h"

Status teaching_search_open(Arena *scratch, Analysis *analysis, const Measure *measure,
                            TeachingSearch *out) {
  const Class *cls = analysis->cls;
  *out = (TeachingSearch){
      .analysis = analysis, .measure = measure, .all_points = NEW(scratch, Word, cls->words)};
  if (!out->all_points) return DIMSAT_NO_MEMORY;
  bits_fill(out->all_points, cls->points);
  TRY(targets_orbits_for(analysis, measure, &out->orbits));
  if (out->orbits->count < cls->targets.count) {
    Rows translations;
    TRY(translations_basis(scratch, &cls->targets, &translations));
    out->least = translations.count;
  }
  TRY(rows_new(scratch, cls->points, cls->targets.count, &out->points));
  return workers_new(scratch, &out->workers);
}

Status teaching_search_pose(TeachingSearch *search, unsigned worker, const Rows *rows, size_t index,
                            HittingSolver **out) {
  Worker *own = &search->workers[worker];
  HittingSolver *hitting = own->state;
  if (!hitting) TRY(hitting_new(&own->arena, rows->width, &hitting));
  own->state = hitting;
  *out = hitting;
  bool by_sat = search->analysis->run->settings.engine == DIMSAT_ENGINE_SAT && search->measure->cnf;
  if (by_sat) hitting_delegate(hitting, hitting_by_sat);
  hitting_clear(hitting);
  Sample examples =
      teacher_examples(teacher_of(search->measure), search->all_points, rows_at(rows, index));
  return hitting_add_disagreements(hitting, rows, examples, index);
}

static void add_image_points(const Example *permutation, const Word *points, size_t words,
                             Word *image) {
  FOR_EACH_BIT (x, points, words) bit_set(image, example_point(permutation[example_of(x, false)]));
}

Status teaching_search_spread(Arena *scratch, TeachingSearch *search) {
  const Rows *targets = &search->analysis->cls->targets;
  const TargetOrbits *orbits = search->orbits;
  if (orbits->count == targets->count) return DIMSAT_OK;
  RowSet set;
  OrbitWalk walk = {.scratch = scratch, .set = &set};
  TRY(analysis_symmetry(search->analysis, search->measure, &walk.group));
  TRY(rowset_over(scratch, targets, &set));
  for (size_t orbit = 0; orbit < orbits->count; orbit++) {
    TRY(orbit_walk(&walk, orbits->leaders[orbit]));
    for (size_t i = 1; i < walk.members.count; i++) {
      OrbitMember member = walk.members.at[i];
      Word *image = rows_at(&search->points, member.row);
      ASSERT_HOT(!bits_any(image, targets->words));
      add_image_points(group_at(walk.group, member.generator),
                       rows_at(&search->points, member.from), targets->words, image);
    }
  }
  return DIMSAT_OK;
}
