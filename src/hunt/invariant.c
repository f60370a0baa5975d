/* Each orbit has a role: it is in C, or left out, or with pairs in H alone. With r roles and k
 * orbits there are r^k - (r - 1)^k classes, since C must not be empty. They are numbered first by
 * their last orbit in C, and then by the other orbits' roles, as the digits of a number in a mixed
 * radix. */
#include "hunt/invariant.h"

#include "class/orbit.h"
#include <math.h>

typedef enum { ORBIT_LEFT_OUT, ORBIT_IN_H_ALONE, ORBIT_IN_C } OrbitRole;

static size_t role_count(const InvariantClasses *classes) { return classes->pairs ? 3 : 2; }

static Status number_orbits(Arena *arena, const Group *group, InvariantClasses *classes) {
  Rows all;
  TRY(rows_new(arena, classes->points, word_bit(classes->points), &all));
  size_t *least_row = NEW(arena, size_t, all.count);
  classes->orbit_of = NEW(arena, size_t, all.count);
  if (!least_row || !classes->orbit_of) return DIMSAT_NO_MEMORY;
  for (Word row = 0; row < all.count; row++) all.bits[row] = row;
  TRY(group_row_orbits(arena->run, group, &all, least_row));
  for (Word row = 0; row < all.count; row++) {
    bool starts_orbit = least_row[row] == row;
    classes->orbit_of[row] = starts_orbit ? classes->orbits++ : classes->orbit_of[least_row[row]];
  }
  return DIMSAT_OK;
}

Status invariant_classes(Arena *arena, const HuntProblem *problem, InvariantClasses *out) {
  *out = (InvariantClasses){.points = problem->points, .pairs = problem->pairs};
  if (problem->points > INVARIANT_MOST_POINTS) return DIMSAT_OK;
  TRY(number_orbits(arena, &problem->invariance, out));
  double roles = (double)role_count(out);
  double choices = pow(roles, (double)out->orbits);
  double without_targets = pow(roles - 1, (double)out->orbits);
  if (choices <= INVARIANT_MOST_CLASSES) out->count = (size_t)(choices - without_targets);
  return DIMSAT_OK;
}

/* Finds the last orbit in C, and leaves in `number` the class's place among those that share it.
 * For orbit i there are r^i (r - 1)^(k - 1 - i) of them. */
static size_t last_orbit_in_c(const InvariantClasses *classes, size_t *number) {
  size_t roles = role_count(classes);
  size_t sharing = 1;
  for (size_t orbit = 1; orbit < classes->orbits; orbit++) sharing *= roles - 1;
  size_t last = 0;
  for (; *number >= sharing; last++) {
    *number -= sharing;
    sharing = sharing / (roles - 1) * roles;
  }
  return last;
}

/* The highest digit is C, which the orbits after the last in C lack. */
static void decode_roles(const InvariantClasses *classes, size_t number, OrbitRole *role_of) {
  size_t roles = role_count(classes);
  size_t last = last_orbit_in_c(classes, &number);
  role_of[last] = ORBIT_IN_C;
  for (size_t orbit = 0; orbit < classes->orbits; orbit++) {
    if (orbit == last) continue;
    size_t radix = orbit < last ? roles : roles - 1;
    size_t digit = number % radix;
    number /= radix;
    if (digit == roles - 1)
      role_of[orbit] = ORBIT_IN_C;
    else
      role_of[orbit] = digit ? ORBIT_IN_H_ALONE : ORBIT_LEFT_OUT;
  }
}

static void append_rows(const InvariantClasses *classes, const OrbitRole *role_of, OrbitRole role,
                        Candidate *candidate) {
  for (Word row = 0; row < word_bit(classes->points); row++)
    if (role_of[classes->orbit_of[row]] == role) candidate_append(candidate, row);
}

Candidate invariant_class_rows(const InvariantClasses *classes, size_t number, Word *room) {
  assert(number < classes->count);
  OrbitRole role_of[WORD_BITS]; /* 2^orbits is within the limit */
  decode_roles(classes, number, role_of);
  Candidate candidate = candidate_in(room, classes->points);
  append_rows(classes, role_of, ORBIT_IN_C, &candidate);
  candidate.targets = candidate.rows.count;
  if (classes->pairs) append_rows(classes, role_of, ORBIT_IN_H_ALONE, &candidate);
  return candidate;
}
