/* The number of targets of an unknown class: a counter over the rows. */
#include "encodings/unknown_class/quantity.h"

static QuantityRange range(size_t points) {
  return (QuantityRange){.least = 1, .most = word_bit(points)};
}

static Counter *member_counter(UnknownEncoder *encoder) {
  if (!encoder->member_counter)
    encoder->member_counter = counter_new(encoder->cnf, encoder->members, encoder->cls.rows);
  return encoder->member_counter;
}

static Literal at_least(UnknownEncoder *encoder, size_t bound) {
  return counter_at_least(encoder->cnf, member_counter(encoder), bound);
}

static Literal at_most(UnknownEncoder *encoder, size_t bound) {
  return counter_at_most(encoder->cnf, member_counter(encoder), bound);
}

static double clauses(size_t points, bool upper, size_t bound) {
  (void)upper;
  return (double)word_bit(points) * (double)bound;
}

const UnknownQuantity UNKNOWN_TARGETS = {.range = range,
                                         .at_least = at_least,
                                         .at_most = at_most,
                                         .clauses = clauses,
                                         .has_proofs = true,
                                         .monotone = true};
