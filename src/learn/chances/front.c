/* A plain list. Most comparisons fail, and the doubles show that without exact arithmetic. */
#include "learn/chances/front.h"

LossFront *front_new(Arena *arena, size_t width) {
  LossFront *front = NEW(arena, LossFront, 1);
  Fractions *exact = fractions_new(arena, 0);
  if (!front || !exact) return NULL;
  *front = (LossFront){.width = width, .exact = exact};
  return front;
}

static double *rough_vector(const LossFront *front, size_t index) {
  return front->rough.at + index * front->width;
}

/* Whether vector `a` is nowhere above vector `b`. */
static bool dominates(const LossFront *front, size_t a, size_t b) {
  for (size_t i = 0; i < front->width; i++)
    if (rough_vector(front, a)[i] > rough_vector(front, b)[i]) return false;
  for (size_t i = 0; i < front->width; i++)
    if (mpq_cmp(front_vector(front, a)[i], front_vector(front, b)[i]) > 0) return false;
  return true;
}

static void move_vector(LossFront *front, size_t to, size_t from) {
  if (to == from) return;
  for (size_t i = 0; i < front->width; i++) {
    mpq_swap(front_vector(front, to)[i], front_vector(front, from)[i]);
    rough_vector(front, to)[i] = rough_vector(front, from)[i];
  }
}

Status front_draft(LossFront *front, mpq_t *start, mpq_t **draft) {
  Arena *arena = front->exact->arena;
  size_t needed = (front->count + 1) * front->width;
  TRY(run_poll(arena->run));
  if (needed > front->exact->count) TRY(fractions_resize(front->exact, needed));
  TRY(RESERVE(arena, front->rough, needed));
  mpq_t *vector = front_vector(front, front->count);
  if (start)
    for (size_t i = 0; i < front->width; i++) mpq_set(vector[i], start[i]);
  *draft = vector;
  return DIMSAT_OK;
}

void front_offer_draft(LossFront *front) {
  size_t draft = front->count;
  for (size_t i = 0; i < front->width; i++)
    rough_vector(front, draft)[i] = mpq_get_d(front_vector(front, draft)[i]);
  for (size_t other = 0; other < draft; other++)
    if (dominates(front, other, draft)) return;
  size_t kept = 0;
  for (size_t other = 0; other < draft; other++)
    if (!dominates(front, draft, other)) move_vector(front, kept++, other);
  move_vector(front, kept, draft);
  front->count = kept + 1;
}

Status front_offer_constant(LossFront *front, unsigned long loss) {
  mpq_t *draft;
  TRY(front_draft(front, NULL, &draft));
  for (size_t i = 0; i < front->width; i++) mpq_set_ui(draft[i], loss, 1);
  front_offer_draft(front);
  return DIMSAT_OK;
}

bool front_is_lossless(const LossFront *front) {
  if (front->count != 1) return false;
  for (size_t i = 0; i < front->width; i++)
    if (mpq_sgn(front_vector(front, 0)[i])) return false;
  return true;
}

Status front_trim(LossFront *front) {
  return fractions_resize(front->exact, front->count * front->width);
}
