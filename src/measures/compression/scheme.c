/* The limits on a search for a scheme, and the test of a decoder against the definition. */
#include "measures/compression/scheme.h"

#include "base/subsets.h"

/* A stable scheme lists a key for each sample, and there may be 3^14, or five million, of those. */
enum { MOST_POINTS_IF_STABLE = 14 };

SchemeKind scheme_kind(const Measure *measure, const Class *cls) {
  SchemeKind kind = *(const SchemeKind *)measure->variant;
  kind.proper = kind.proper && !class_h_is_everything(cls);
  return kind;
}

size_t scheme_most_points(SchemeKind kind) {
  if (kind.stable) return MOST_POINTS_IF_STABLE;
  return SAMPLE_TABLE_POINTS;
}

Status scheme_refuse(Run *run, Status status, const Measure *measure, const Class *cls) {
  return run_fail(run, status, "a scheme for %s is limited to %zu points, and the class has %zu",
                  measure->name, scheme_most_points(scheme_kind(measure, cls)), cls->points);
}

Status scheme_problem_open(Arena *arena, const Class *cls, SchemeKind kind, SchemeProblem *out) {
  *out = (SchemeProblem){.cls = cls, .kind = kind};
  return sample_table_new(arena, &cls->targets, &out->samples);
}

static bool keys_differ(Arena *scratch, const Class *cls, const Decoder *decoder) {
  KeyNumbers keys;
  if (key_numbers_new(scratch, cls->points, decoder->labelled, decoder_size(decoder), &keys))
    return false;
  bool *seen = NEW(scratch, bool, keys.count);
  if (!seen) return false;
  for (size_t i = 0; i < decoder->entries.count; i++) {
    DecoderEntry entry = decoder->entries.at[i];
    size_t key = key_number(&keys, entry.points, entry.output);
    if (seen[key]) return false;
    seen[key] = true;
  }
  return true;
}

static bool outputs_are_in_h(Arena *scratch, const Class *cls, const Decoder *decoder) {
  bool *in_h = NEW(scratch, bool, word_bit(cls->points));
  if (!in_h) return false;
  for (size_t h = 0; h < cls->hypotheses.count; h++) in_h[cls->hypotheses.bits[h]] = true;
  for (size_t i = 0; i < decoder->entries.count; i++)
    if (!in_h[decoder->entries.at[i].output]) return false;
  return true;
}

/* Clears the marks of the samples that chose this key and may do so: every sample between gets its
 * output. `chosen` is by place and counts entries from 1. `steady` is room, by set of points. */
static void unmark_stable(const Decoder *decoder, size_t entry, const uint32_t *chosen,
                          bool *steady, SampleTable *samples) {
  DecoderEntry key = decoder->entries.at[entry];
  Word added = 0;
  do {
    size_t place = sample_place(samples, small_sample(key.points | added, key.output));
    bool is_steady = chosen[place] && decoder->entries.at[chosen[place] - 1].output == key.output;
    for (Word rest = added; rest && is_steady; rest &= rest - 1)
      is_steady = steady[added & ~word_bit(word_first(rest))];
    steady[added] = is_steady;
    if (is_steady && chosen[place] == entry + 1) samples->fitted[place] = false;
  } while (subset_next_within(&added, samples->domain & ~key.points));
}

static Status unmark_all_stable(Arena *scratch, const Decoder *decoder, SampleTable *samples) {
  uint32_t *chosen = NEW(scratch, uint32_t, samples->size);
  bool *steady = NEW(scratch, bool, samples->domain + 1);
  if (!chosen || !steady) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < decoder->choices.count; i++) {
    KeyChoice choice = decoder->choices.at[i];
    chosen[sample_place(samples, choice.sample)] = (uint32_t)choice.entry + 1;
  }
  for (size_t i = 0; i < decoder->entries.count; i++)
    unmark_stable(decoder, i, chosen, steady, samples);
  return DIMSAT_OK;
}

bool scheme_is_valid(Arena *scratch, const Class *cls, SchemeKind kind, const Decoder *decoder) {
  if (decoder->labelled != kind.labelled || !keys_differ(scratch, cls, decoder)) return false;
  if (kind.proper && !outputs_are_in_h(scratch, cls, decoder)) return false;
  SampleTable left; /* marks the samples that have no key so far */
  if (sample_table_new(scratch, &cls->targets, &left)) return false;
  Status status = kind.stable ? unmark_all_stable(scratch, decoder, &left)
                              : decoder_unmark_covered(scratch->run, decoder, &left, left.fitted);
  return !status && !memchr(left.fitted, true, left.size);
}
