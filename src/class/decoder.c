/* The samples that a key covers are its output on each set that contains the key's points. */
#include "class/decoder.h"

#include "base/pace.h"
#include "base/subsets.h"

size_t decoder_size(const Decoder *decoder) {
  size_t size = 0;
  for (size_t i = 0; i < decoder->entries.count; i++)
    size = MAX(size, word_count(decoder->entries.at[i].points));
  return size;
}

Status decoder_copy(Arena *arena, const Decoder *decoder, const Decoder **out) {
  Decoder *copy = NEW(arena, Decoder, 1);
  if (!copy) return DIMSAT_NO_MEMORY;
  copy->labelled = decoder->labelled;
  TRY(RESERVE(arena, copy->entries, decoder->entries.count));
  TRY(RESERVE(arena, copy->choices, decoder->choices.count));
  copy->entries.count = decoder->entries.count;
  copy->choices.count = decoder->choices.count;
  for (size_t i = 0; i < copy->entries.count; i++) copy->entries.at[i] = decoder->entries.at[i];
  for (size_t i = 0; i < copy->choices.count; i++) copy->choices.at[i] = decoder->choices.at[i];
  *out = copy;
  return DIMSAT_OK;
}

Status decoder_unmark_covered(Run *run, const Decoder *decoder, const SampleTable *samples,
                              bool *marks) {
  Pace pace = {0};
  for (size_t i = 0; i < decoder->entries.count; i++) {
    DecoderEntry entry = decoder->entries.at[i];
    Word others = samples->domain & ~entry.points;
    Word added = 0;
    do {
      marks[sample_place(samples, small_sample(entry.points | added, entry.output))] = false;
    } while (subset_next_within(&added, others));
    TRY(pace_spend(&pace, run, word_bit(word_count(others))));
  }
  return DIMSAT_OK;
}

Status key_numbers_new(Arena *arena, size_t points, bool labelled, size_t size, KeyNumbers *out) {
  *out = (KeyNumbers){
      .labelled = labelled, .size = size, .first = NEW(arena, uint32_t, word_bit(points))};
  if (!out->first) return DIMSAT_NO_MEMORY;
  Word set = 0;
  do {
    out->first[set] = (uint32_t)out->count;
    out->count += labelled ? word_bit(word_count(set)) : 1;
  } while (subset_next_up_to(&set, word_bit(points) - 1, size));
  return DIMSAT_OK;
}
