/* A decoder that a small group keeps, and the samples that it covers, an orbit at a time.
 *
 * The first key of each orbit has an output, and the other keys have its images. An orbit of
 * samples is then covered just if one of these first keys covers a member. A sample is *critical*
 * for a key if nothing else covers its orbit. To change the key's output on some points loses just
 * the critical samples that have one of them, so the price of a change is read from a short list.
 */
#ifndef DIMSAT_MEASURES_COMPRESSION_COVER_H
#define DIMSAT_MEASURES_COMPRESSION_COVER_H

#include "measures/compression/scheme.h"

enum { HALF_POINTS = (SAMPLE_TABLE_POINTS + 1) / 2 };

/* A symmetry, as tables for the two halves of a set of points. */
typedef struct {
  uint32_t low[1 << HALF_POINTS], high[1 << HALF_POINTS];
  Word flips; /* among the images */
} SmallSymmetry;

typedef struct {
  uint32_t support, orbit;
  uint32_t weight; /* of the orbit, which changes only while it is uncovered */
} CriticalSample;

typedef struct {
  DecoderEntry entry;
  Word stabiliser; /* the elements other than the identity that fix the key, and so its output */
  size_t changed;  /* the step at which its output last was */
  VECTOR(CriticalSample) critical;
} CoverKey;

/* Which element takes a key to the first of its orbit, and which that is. */
typedef struct {
  uint32_t key; /* or UNUSED_KEY, if no output would do */
  uint32_t element;
} KeyImage;
#define UNUSED_KEY UINT32_MAX

typedef struct {
  uint32_t covers;         /* the pairs of a first key and a member that it covers */
  uint32_t keys, supports; /* the exclusive or over those pairs, which names the last one left */
  uint32_t position;       /* among the uncovered orbits, or the critical samples of that key */
  uint32_t weight;
  uint32_t support, labels; /* of one member */
} SampleOrbit;

typedef struct {
  Arena *arena;
  const SchemeProblem *problem;
  Random *random;
  SmallSymmetry *elements; /* the identity first */
  size_t order;
  bool *is_output; /* by row: it is allowed as one. NULL if every row is */

  KeyNumbers numbers;
  KeyImage *images; /* by number */
  VECTOR(CoverKey) keys;

  uint32_t *orbit_of;         /* by place; 0 for the empty sample and those that C does not fit */
  VECTOR(SampleOrbit) orbits; /* from 1; the orbit 0 has no weight */
  VECTOR(uint32_t) uncovered;
  Pace pace;
} Cover;

/* Starts from random outputs, under a random subgroup of `symmetry`. */
Status cover_open(Arena *arena, const SchemeProblem *problem, const Group *symmetry, size_t size,
                  Random *random, Cover *out);
/* The weight of the uncovered samples that the change below would cover. */
size_t cover_gain(Cover *cover, size_t key, Word points);
/* Flips the output of a key on these points. */
Status cover_change(Cover *cover, size_t key, Word points);
/* The whole decoder, with every key of each orbit. */
Status cover_decoder(const Cover *cover, Decoder *out);

INLINE Word image_of_set(const SmallSymmetry *element, Word set) {
  return element->low[set % LENGTH(element->low)] | element->high[set >> HALF_POINTS];
}
INLINE Word image_of_row(const SmallSymmetry *element, Word row) {
  return image_of_set(element, row) ^ element->flips;
}
INLINE SmallSample image_of_sample(const SmallSymmetry *element, SmallSample sample) {
  return small_sample(image_of_set(element, sample.support), image_of_row(element, sample.labels));
}

/* Whether a row that agrees with a key may be its output. */
INLINE bool cover_allows(const Cover *cover, const CoverKey *key, Word row) {
  if (cover->is_output && !cover->is_output[row]) return false;
  for (Word rest = key->stabiliser; rest; rest &= rest - 1)
    if (image_of_row(&cover->elements[word_first(rest)], row) != row) return false;
  return true;
}

#endif
