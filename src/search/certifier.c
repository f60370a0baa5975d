#include "search/certifier.h"

#include "search/hitting.h"

enum { NEAR = 512, SLICE = 1024 };

struct Certifier {
  Arena *arena;
  const ColumnMajor *targets;
  HittingSolver *hitting;
  ColumnMajor picked;
  Word *opposite[2], *set;
  size_t radius; /* within which about NEAR targets lay from the last sample */
};

Status certifier_new(Arena *arena, const ColumnMajor *targets, size_t points, Certifier **out) {
  size_t words = targets->words;
  Certifier *certifier = *out = NEW(arena, Certifier, 1);
  Word *bits = NEW(arena, Word, 3 * words);
  if (!certifier || !bits) return DIMSAT_NO_MEMORY;
  *certifier = (Certifier){arena,
                           targets,
                           NULL,
                           {.words = words},
                           {bits, bits + words},
                           bits + 2 * words,
                           targets->count > NEAR ? points / 4 : points};
  return hitting_new(arena, points, &certifier->hitting);
}

/* Picks the targets with at most `radius` disagreements, or at least `enough` of them. */
static Status pick_near(Certifier *certifier, Sample sample, size_t radius, size_t enough) {
  const ColumnMajor *targets = certifier->targets;
  for (size_t w = 0; w < targets->words; w++) {
    certifier->opposite[0][w] = sample.labels[w];
    certifier->opposite[1][w] = sample.support[w] & ~sample.labels[w];
  }
  RowFilter filter = {targets->words,
                      NO_EXAMPLE,
                      {certifier->opposite[0], certifier->opposite[1]},
                      0,
                      radius,
                      {0},
                      0};
  certifier->picked.count = 0;
  for (size_t i = 0; i < targets->count && certifier->picked.count < enough; i += SLICE) {
    size_t end = MIN(i + SLICE, targets->count);
    TRY(column_major_reserve(certifier->arena, &certifier->picked, end - i));
    filter_rows(&filter, targets, i, end, &certifier->picked);
  }
  return DIMSAT_OK;
}

static Status add_picked(Certifier *certifier, Sample sample) {
  const ColumnMajor *picked = &certifier->picked;
  for (size_t i = 0; i < picked->count; i++) {
    for (size_t w = 0; w < picked->words; w++)
      certifier->set[w] = (*column_major_at(picked, i, w) ^ sample.labels[w]) & sample.support[w];
    TRY(hitting_add(certifier->hitting, certifier->set));
  }
  return DIMSAT_OK;
}

Status certifier_find(Certifier *certifier, Sample sample, size_t enough, Sample certificate,
                      uint64_t *work) {
  const ColumnMajor *targets = certifier->targets, *picked = &certifier->picked;
  hitting_clear(certifier->hitting);
  TRY(pick_near(certifier, sample, certifier->radius, 4 * NEAR));
  if (picked->count > 2 * NEAR && certifier->radius) certifier->radius--;
  if (picked->count < MIN(NEAR / 2, targets->count)) certifier->radius++;
  do {
    size_t breadth;
    TRY(add_picked(certifier, sample));
    TRY(hitting_smallest(certifier->hitting, enough, certificate.support, &breadth));
    *work += 2000 + (8 * picked->count + targets->count / 4) * targets->words;
    enough = MAX(enough, breadth); /* more targets never need fewer examples */
    sample_from_row(certificate, sample.labels, certificate.support, targets->words);
    TRY(pick_near(certifier, certificate, 0, NEAR));
  } while (picked->count);
  return DIMSAT_OK;
}
