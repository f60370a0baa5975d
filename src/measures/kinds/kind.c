/* What the kinds of class share. */
#include "measures/kinds/kind.h"

void kind_bound(const Class *cls, Result *result) {
  (void)cls;
  result->upper = value_of(1);
}

bool kind_check_nothing(Arena *scratch, const Class *cls, const Result *result) {
  (void)scratch;
  (void)cls;
  return witness_is_empty(&result->witness);
}

void kind_settle(Analysis *analysis, Result *result, int64_t value) {
  result_raise(analysis, result, value_of(value));
  result_cap(analysis, result, value_of(value));
}

Status kind_refute(Analysis *analysis, Result *result, size_t target, size_t other) {
  assert(target != other);
  Word *pair = NEW(&analysis->arena, Word, words_for(analysis->cls->targets.count));
  if (!pair) return DIMSAT_NO_MEMORY;
  bit_set(pair, target);
  bit_set(pair, other);
  result->witness.subclass = pair;
  kind_settle(analysis, result, 0);
  return DIMSAT_OK;
}

bool kind_refuting_pair(const Class *cls, const Result *result, const Word *pair[2]) {
  const Word *subclass = result->witness.subclass;
  size_t words = words_for(cls->targets.count);
  if (!subclass || bits_count(subclass, words) != 2) return false;
  size_t first = bits_next(subclass, words, 0);
  pair[0] = rows_at(&cls->targets, first);
  pair[1] = rows_at(&cls->targets, bits_next(subclass, words, first + 1));
  return true;
}
