/* A certificate is a set of the sample's points that meets, for each target, those where it
 * disagrees with the sample. A smallest such set for some of the targets is no wider than one for
 * all, so if no target fits it, it is a narrowest certificate. */
#include "search/certifier.h"

#include "base/tuning/hitting.h"
#include "search/hitting.h"

struct Certifier {
  Arena *arena;
  const ColumnMajor *targets;
  HittingSolver *hitting;
  ColumnMajor picked; /* the targets that the solver gets next */
  Word *opposite[2];  /* by label: the points on which that label disagrees with the sample */
  Word *disagreements;
  size_t rounds;
  Rows *columns; /* for each word of a row, those of its points; NULL until they pay */
  size_t radius; /* within which about NEAR_TARGETS lay from the last sample */
};

Status certifier_new(Arena *arena, const ColumnMajor *targets, size_t points, Certifier **out) {
  size_t words = targets->words;
  Certifier *certifier = NEW(arena, Certifier, 1);
  if (!certifier) return DIMSAT_NO_MEMORY;
  *certifier =
      (Certifier){.arena = arena,
                  .targets = targets,
                  .picked = {.words = words},
                  .opposite = {NEW(arena, Word, words), NEW(arena, Word, words)},
                  .disagreements = NEW(arena, Word, words),
                  .radius = targets->count > NEAR_TARGETS ? points / FIRST_RADIUS_DIVISOR : points};
  if (!certifier->opposite[0] || !certifier->opposite[1] || !certifier->disagreements)
    return DIMSAT_NO_MEMORY;
  *out = certifier;
  return hitting_new(arena, points, &certifier->hitting);
}

size_t certifier_radius(const Certifier *certifier) { return certifier->radius; }
void certifier_set_radius(Certifier *certifier, size_t radius) { certifier->radius = radius; }

/* Picks the targets with at most `radius` disagreements, and may stop once it has `enough`. */
static Status pick_near(Certifier *certifier, Sample sample, size_t radius, size_t enough) {
  const ColumnMajor *targets = certifier->targets;
  ColumnMajor *picked = &certifier->picked;
  for (size_t w = 0; w < targets->words; w++) {
    certifier->opposite[0][w] = sample.labels[w];
    certifier->opposite[1][w] = sample.support[w] & ~sample.labels[w];
  }
  RowFilter near = {.words = targets->words,
                    .required = NO_EXAMPLE,
                    .counted = {certifier->opposite[0], certifier->opposite[1]},
                    .most = radius};
  picked->count = 0;
  for (size_t begin = 0; begin < targets->count; begin += CERTIFIER_SLICE) {
    if (picked->count >= enough) break;
    size_t end = MIN(begin + CERTIFIER_SLICE, targets->count);
    TRY(column_major_reserve(certifier->arena, picked, end - begin));
    filter_rows(&near, targets, begin, end, picked);
  }
  return DIMSAT_OK;
}

static Status make_columns(Certifier *certifier) {
  const ColumnMajor *targets = certifier->targets;
  Rows *columns = NEW(certifier->arena, Rows, targets->words);
  if (!columns) return DIMSAT_NO_MEMORY;
  for (size_t w = 0; w < targets->words; w++) {
    Rows band = {.bits = column_major_at(targets, 0, w),
                 .width = WORD_BITS,
                 .words = 1,
                 .count = targets->count};
    TRY(rows_transpose(certifier->arena, &band, &columns[w]));
  }
  certifier->columns = columns;
  return DIMSAT_OK;
}

enum { SLICE_WORDS = CERTIFIER_SLICE / WORD_BITS };

/* Clears, of `words` words of targets from `first` on, those that the sample refutes. */
INLINE void refute_slice(const Certifier *certifier, Sample sample, size_t first,
                         Word *restrict fitting, size_t words) {
  for (size_t w = 0; w < certifier->targets->words; w++)
    for (Word rest = sample.support[w]; rest; rest &= rest - 1) {
      size_t bit = word_first(rest);
      const Word *ones = rows_at(&certifier->columns[w], bit) + first;
      bool label = bit_get(&sample.labels[w], bit);
      for (size_t i = 0; i < words; i++) fitting[i] &= word_with_label(ones[i], label);
    }
}

/* As pick_near with radius 0, but it reads only the columns of the sample's points. */
HOT static Status pick_fitting(Certifier *certifier, Sample sample, size_t enough) {
  const ColumnMajor *targets = certifier->targets;
  ColumnMajor *picked = &certifier->picked;
  picked->count = 0;
  TRY(column_major_reserve(certifier->arena, picked, enough + CERTIFIER_SLICE));
  for (size_t begin = 0; begin < targets->count && picked->count < enough;
       begin += CERTIFIER_SLICE) {
    Word fitting[SLICE_WORDS];
    size_t words = SLICE_WORDS;
    if (begin + CERTIFIER_SLICE <= targets->count) {
      bits_fill(fitting, CERTIFIER_SLICE);
      refute_slice(certifier, sample, begin / WORD_BITS, fitting, SLICE_WORDS);
    } else {
      words = words_for(targets->count - begin);
      bits_fill(fitting, targets->count - begin);
      refute_slice(certifier, sample, begin / WORD_BITS, fitting, words);
    }
    FOR_EACH_BIT (i, fitting, words) {
      for (size_t w = 0; w < targets->words; w++)
        *column_major_at(picked, picked->count, w) = *column_major_at(targets, begin + i, w);
      picked->count++;
    }
  }
  return DIMSAT_OK;
}

static Status pick_unrefuted(Certifier *certifier, Sample certificate) {
  bool columns_pay = ++certifier->rounds >= CERTIFIER_ROUNDS_BEFORE_COLUMNS &&
                     certifier->targets->count > CERTIFIER_SLICE;
  if (!columns_pay) return pick_near(certifier, certificate, 0, NEAR_TARGETS);
  if (!certifier->columns) TRY(make_columns(certifier));
  return pick_fitting(certifier, certificate, NEAR_TARGETS);
}

/* The next sample of a search is much like this one. */
static void adapt_radius(Certifier *certifier) {
  size_t picked = certifier->picked.count;
  if (picked > TOO_MANY_NEAR_TARGETS && certifier->radius > 0) certifier->radius--;
  if (picked < MIN(TOO_FEW_NEAR_TARGETS, certifier->targets->count)) certifier->radius++;
}

static Status add_picked(Certifier *certifier, Sample sample) {
  const ColumnMajor *picked = &certifier->picked;
  for (size_t i = 0; i < picked->count; i++) {
    for (size_t w = 0; w < picked->words; w++) {
      Word labels = *column_major_at(picked, i, w);
      certifier->disagreements[w] = (labels ^ sample.labels[w]) & sample.support[w];
    }
    TRY(hitting_add(certifier->hitting, certifier->disagreements));
  }
  return DIMSAT_OK;
}

static uint64_t work_of_round(const Certifier *certifier) {
  size_t solving = CERTIFIER_WORK_PER_PICKED * certifier->picked.count;
  size_t scanning = certifier->targets->count / CERTIFIER_SCANNED_PER_WORK;
  return CERTIFIER_ROUND_WORK + (solving + scanning) * certifier->targets->words;
}

Status certifier_find(Certifier *certifier, Sample sample, size_t enough, Sample certificate,
                      uint64_t *work) {
  hitting_clear(certifier->hitting);
  TRY(pick_near(certifier, sample, certifier->radius, MOST_NEAR_TARGETS));
  adapt_radius(certifier);
  do {
    size_t breadth;
    TRY(add_picked(certifier, sample));
    TRY(hitting_smallest(certifier->hitting, enough, certificate.support, &breadth));
    assert(breadth != NONE); /* no target fits the sample */
    *work += work_of_round(certifier);
    enough = MAX(enough, breadth); /* more targets never need fewer examples */
    sample_from_row(certificate, sample.labels, certificate.support, certifier->targets->words);
    TRY(pick_unrefuted(certifier, certificate));
  } while (certifier->picked.count);
  return DIMSAT_OK;
}
