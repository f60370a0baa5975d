/* Sample compression schemes, on a domain that has a table of samples. A *key* is a few examples,
 * or without labels a few points. A decoder gives keys an *output*, which labels every point. A key
 * *covers* the samples that contain it and that its output fits. */
#ifndef DIMSAT_CLASS_DECODER_H
#define DIMSAT_CLASS_DECODER_H

#include "class/sample_table.h"

typedef struct {
  bool labelled; /* the decoder sees the labels of a key's points */
  bool proper;   /* every output is in H */
  bool stable;   /* every sample between a sample and its key gets the same output */
} SchemeKind;

/* A key that its own output does not fit covers nothing, so the output tells the key's labels. */
typedef struct {
  Word points, output;
} DecoderEntry;

typedef struct {
  SmallSample sample;
  size_t entry; /* of its key */
} KeyChoice;

typedef struct {
  bool labelled;
  VECTOR(DecoderEntry) entries; /* a key that is not here is not used */
  /* In a stable scheme it matters which of the keys that cover a sample is chosen. So that has a
   * choice for each sample that C fits, and any other has none. */
  VECTOR(KeyChoice) choices;
} Decoder;

/* The most points of a key. */
size_t decoder_size(const Decoder *decoder);
Status decoder_copy(Arena *arena, const Decoder *decoder, const Decoder **out);
/* Clears the marks of the samples that some key covers. `marks` is by place. */
Status decoder_unmark_covered(Run *run, const Decoder *decoder, const SampleTable *samples,
                              bool *marks);

/* Numbers from 0 for the keys of at most `size` points: by their points, and then their labels. */
typedef struct {
  bool labelled;
  size_t size, count;
  uint32_t *first; /* by set of at most `size` points: the first key on it */
} KeyNumbers;

Status key_numbers_new(Arena *arena, size_t points, bool labelled, size_t size, KeyNumbers *out);

/* Of the key that a row gives on these points. */
INLINE size_t key_number(const KeyNumbers *keys, Word points, Word row) {
  size_t number = keys->first[points];
  if (!keys->labelled) return number;
  for (size_t digit = 0; points; digit++) {
    number += ((row >> word_first(points)) & 1) << digit;
    points &= points - 1;
  }
  return number;
}

#endif
