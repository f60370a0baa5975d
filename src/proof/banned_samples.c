/* The checker tests the images that get used against the rows, so it need not know where they came
 * from. */
#include "proof/banned_samples.h"

#include "base/tuning/proof.h"
#include "class/orbit.h"

Status banned_samples_open(Prover *prover, const Group *group, BannedSamples *out) {
  const Class *cls = prover->cls;
  *out = (BannedSamples){.prover = prover,
                         .group = group,
                         .banned = rowset_empty(2 * cls->words * WORD_BITS),
                         .newest = NEW(prover->arena, Word, 2 * cls->words),
                         .axiom = NEW(prover->arena, Example, cls->points)};
  return out->newest && out->axiom ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static Status add_axiom(BannedSamples *bans, Refuter *refuter, Sample sample, bool keep) {
  size_t count = 0;
  FOR_EACH_BIT (x, sample.support, bans->prover->cls->words)
    bans->axiom[count++] = sample_example(sample, x);
  return refuter_add(refuter, bans->axiom, count, keep);
}

Status ban_for_now(BannedSamples *bans, Refuter *refuter, Sample sample) {
  return add_axiom(bans, refuter, sample, false);
}

Status ban_orbit(BannedSamples *bans, Refuter *refuter, Sample sample) {
  Arena *arena = bans->prover->arena;
  size_t words = bans->prover->cls->words;
  const Rows *banned = &bans->banned.rows;
  size_t first = banned->count;
  sample_copy(sample_in_row(bans->newest, words), sample, words);
  TRY(rowset_add(arena, &bans->banned, bans->newest, NULL));
  assert(banned->count > first);
  size_t limit = first + PROOF_ORBIT_WORDS / banned->words;
  TRY(orbits_close(arena, bans->group, permute_sample_row, &bans->banned, first, limit));
  for (size_t i = first; i < banned->count; i++)
    TRY(add_axiom(bans, refuter, sample_in_row(rows_at(banned, i), words), true));
  return DIMSAT_OK;
}
