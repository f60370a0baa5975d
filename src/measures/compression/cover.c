/* Finding the orbits of keys and samples, and keeping count of what covers each. */
#include "measures/compression/cover.h"

#include "base/subsets.h"
#include "base/tuning/compression.h"

_Static_assert((int)COMPRESSION_LARGEST_ORDER <= (int)WORD_BITS, "a stabiliser is a word");

/* ---- Counting covers */

static void take_from_list(Cover *cover, const SampleOrbit *orbit) {
  if (orbit->covers == 0) {
    uint32_t last = cover->uncovered.at[--cover->uncovered.count];
    cover->uncovered.at[orbit->position] = last;
    cover->orbits.at[last].position = orbit->position;
  } else if (orbit->covers == 1) {
    CoverKey *key = &cover->keys.at[orbit->keys];
    CriticalSample last = key->critical.at[--key->critical.count];
    key->critical.at[orbit->position] = last;
    cover->orbits.at[last.orbit].position = orbit->position;
  }
}

static Status put_in_list(Cover *cover, uint32_t index) {
  SampleOrbit *orbit = &cover->orbits.at[index];
  if (orbit->covers > 1) return DIMSAT_OK;
  if (orbit->covers == 0) {
    orbit->position = (uint32_t)cover->uncovered.count;
    return PUSH(cover->arena, cover->uncovered, index);
  }
  CoverKey *key = &cover->keys.at[orbit->keys];
  CriticalSample critical = {.support = orbit->supports, .orbit = index, .weight = orbit->weight};
  orbit->position = (uint32_t)key->critical.count;
  return PUSH(cover->arena, key->critical, critical);
}

INLINE void count_cover(SampleOrbit *orbit, size_t key, Word support, bool covers) {
  orbit->covers += covers ? 1 : UINT32_MAX;
  orbit->keys ^= (uint32_t)key;
  orbit->supports ^= (uint32_t)support;
}

INLINE uint32_t orbit_at(const Cover *cover, Word support, Word row) {
  return cover->orbit_of[sample_place(&cover->problem->samples, small_sample(support, row))];
}

INLINE Status recount(Cover *cover, size_t key, Word support, Word output, bool covers) {
  uint32_t index = orbit_at(cover, support, output);
  if (!index) return DIMSAT_OK;
  take_from_list(cover, &cover->orbits.at[index]);
  count_cover(&cover->orbits.at[index], key, support, covers);
  return put_in_list(cover, index);
}

size_t cover_gain(Cover *cover, size_t key, Word points) {
  DecoderEntry old = cover->keys.at[key].entry;
  Word others = cover->problem->samples.domain & ~old.points;
  Word added = 0;
  size_t gain = 0;
  do {
    Word support = old.points | added;
    if (!(support & points)) continue;
    const SampleOrbit *orbit = &cover->orbits.at[orbit_at(cover, support, old.output ^ points)];
    gain += orbit->covers ? 0 : orbit->weight;
  } while (subset_next_within(&added, others));
  cover->pace.work += 2 * word_bit(word_count(others));
  return gain;
}

Status cover_change(Cover *cover, size_t key, Word points) {
  DecoderEntry old = cover->keys.at[key].entry;
  cover->keys.at[key].entry.output ^= points;
  Word others = cover->problem->samples.domain & ~old.points;
  Word added = 0;
  do {
    Word support = old.points | added;
    if (!(support & points)) continue;
    TRY(recount(cover, key, support, old.output ^ points, true));
    TRY(recount(cover, key, support, old.output, false));
  } while (subset_next_within(&added, others));
  size_t work = COMPRESSION_WORK_PER_COVER * word_bit(word_count(others));
  return pace_spend(&cover->pace, cover->arena->run, work);
}

static Status count_first_covers(Cover *cover) {
  for (size_t key = 0; key < cover->keys.count; key++) {
    DecoderEntry entry = cover->keys.at[key].entry;
    Word others = cover->problem->samples.domain & ~entry.points;
    Word added = 0;
    do {
      Word support = entry.points | added;
      count_cover(&cover->orbits.at[orbit_at(cover, support, entry.output)], key, support, true);
    } while (subset_next_within(&added, others));
    size_t work = COMPRESSION_WORK_PER_COVER * word_bit(word_count(others));
    TRY(pace_spend(&cover->pace, cover->arena->run, work));
  }
  for (uint32_t index = 1; index < cover->orbits.count; index++) TRY(put_in_list(cover, index));
  return DIMSAT_OK;
}

/* ---- The orbits */

static void tabulate(const Example *permutation, size_t points, SmallSymmetry *out) {
  for (size_t x = 0; x < points; x++) {
    Example image = permutation[example_of(x, false)];
    uint32_t *half = x < HALF_POINTS ? out->low : out->high;
    Word member = word_bit(x % HALF_POINTS);
    for (Word set = 0; set < member; set++)
      half[member + set] = half[set] | (uint32_t)word_bit(example_point(image));
    bit_put(&out->flips, example_point(image), example_label(image));
  }
}

static Status add_orbits_on(Cover *cover, Word support) {
  const SampleTable *samples = &cover->problem->samples;
  SmallSample sample = {.support = support};
  do {
    size_t place = sample_place(samples, sample);
    if (!samples->fitted[place] || cover->orbit_of[place]) continue;
    for (size_t g = 0; g < cover->order; g++) {
      SmallSample image = image_of_sample(&cover->elements[g], sample);
      cover->orbit_of[sample_place(samples, image)] = (uint32_t)cover->orbits.count;
    }
    SampleOrbit orbit = {
        .weight = 1, .support = (uint32_t)support, .labels = (uint32_t)sample.labels};
    TRY(PUSH(cover->arena, cover->orbits, orbit));
  } while (subset_next_within(&sample.labels, support));
  return pace_spend(&cover->pace, cover->arena->run, word_bit(word_count(support)));
}

/* A row that fits the key and that its stabiliser keeps, if there is one. */
static Word random_invariant_row(const Cover *cover, const CoverKey *key, SmallSample fixed) {
  Word row = fixed.labels | (random_word(cover->random) & ~fixed.support);
  row &= cover->problem->samples.domain;
  for (size_t x = 0; key->stabiliser && x < cover->problem->cls->points; x++)
    for (Word rest = key->stabiliser; rest; rest &= rest - 1) {
      const SmallSymmetry *element = &cover->elements[word_first(rest)];
      SmallSample image = image_of_sample(element, small_sample(word_bit(x), row));
      row = (row & ~image.support) | image.labels;
    }
  return row;
}

/* A hypothesis if one will do, as in a sparse class it covers far more than a random row. False if
 * no output is allowed. `fixed` is the key if it is labelled, and else empty. */
static bool choose_first_output(Cover *cover, CoverKey *key, SmallSample fixed) {
  const Rows *rows = &cover->problem->cls->hypotheses;
  size_t start = random_below(cover->random, rows->count);
  for (size_t i = 0; i < rows->count; i++) {
    key->entry.output = rows->bits[(start + i * COMPRESSION_ROW_STRIDE) % rows->count];
    cover->pace.work++;
    if (!small_sample_agrees(fixed, key->entry.output)) continue;
    if (cover_allows(cover, key, key->entry.output)) return true;
  }
  key->entry.output = random_invariant_row(cover, key, fixed);
  return cover_allows(cover, key, key->entry.output);
}

/* The keys come in the order of their numbers, so the first of an orbit is met first. */
static Status add_key(Cover *cover, SmallSample sample) {
  size_t number = key_number(&cover->numbers, sample.support, sample.labels);
  CoverKey key = {.entry.points = sample.support};
  KeyImage *found = &cover->images[number];
  size_t least = number;
  for (size_t g = 1; g < cover->order; g++) {
    SmallSample image = image_of_sample(&cover->elements[g], sample);
    size_t image_number = key_number(&cover->numbers, image.support, image.labels);
    if (image_number == number) bit_set(&key.stabiliser, g);
    if (image_number < least) *found = (KeyImage){cover->images[image_number].key, (uint32_t)g};
    least = MIN(least, image_number);
  }
  TRY(pace_spend(&cover->pace, cover->arena->run, cover->order * cover->numbers.size));
  if (least < number) return DIMSAT_OK;
  SmallSample fixed = cover->numbers.labelled ? sample : (SmallSample){0};
  found->key = UNUSED_KEY;
  if (!sample_is_fitted(&cover->problem->samples, fixed)) return DIMSAT_OK;
  if (!choose_first_output(cover, &key, fixed)) return DIMSAT_OK;
  found->key = (uint32_t)cover->keys.count;
  return PUSH(cover->arena, cover->keys, key);
}

static Status find_orbits(Cover *cover) {
  const SampleTable *samples = &cover->problem->samples;
  cover->images = NEW(cover->arena, KeyImage, cover->numbers.count);
  cover->orbit_of = NEW(cover->arena, uint32_t, samples->size);
  if (!cover->images || !cover->orbit_of) return DIMSAT_NO_MEMORY;
  SmallSample key = {0};
  do {
    do {
      TRY(add_key(cover, key));
    } while (cover->numbers.labelled && subset_next_within(&key.labels, key.support));
  } while (subset_next_up_to(&key.support, samples->domain, cover->numbers.size));
  TRY(PUSH(cover->arena, cover->orbits, (SampleOrbit){0}));
  for (Word support = 1; support <= samples->domain; support++) TRY(add_orbits_on(cover, support));
  return DIMSAT_OK;
}

static Status mark_outputs(Cover *cover) {
  const Class *cls = cover->problem->cls;
  cover->is_output = NEW(cover->arena, bool, word_bit(cls->points));
  if (!cover->is_output) return DIMSAT_NO_MEMORY;
  for (size_t h = 0; h < cls->hypotheses.count; h++)
    cover->is_output[cls->hypotheses.bits[h]] = true;
  return DIMSAT_OK;
}

Status cover_open(Arena *arena, const SchemeProblem *problem, const Group *symmetry, size_t size,
                  Random *random, Cover *out) {
  size_t points = problem->cls->points;
  *out = (Cover){.arena = arena, .problem = problem, .random = random};
  Group group;
  TRY(key_numbers_new(arena, points, problem->kind.labelled, size, &out->numbers));
  TRY(choose_subgroup(arena, symmetry, &out->numbers, random, &group));
  out->order = group.count;
  out->elements = NEW(arena, SmallSymmetry, group.count);
  if (!out->elements) return DIMSAT_NO_MEMORY;
  for (size_t g = 0; g < group.count; g++) tabulate(group_at(&group, g), points, &out->elements[g]);
  if (problem->kind.proper) TRY(mark_outputs(out));
  TRY(find_orbits(out));
  return count_first_covers(out);
}

Status cover_decoder(const Cover *cover, Decoder *out) {
  *out = (Decoder){.labelled = cover->numbers.labelled};
  bool *listed = NEW(cover->arena, bool, cover->numbers.count);
  if (!listed) return DIMSAT_NO_MEMORY;
  /* The empty sample needs the empty key, even if the group keeps no output. */
  if (cover->images[0].key == UNUSED_KEY)
    TRY(PUSH(cover->arena, out->entries, (DecoderEntry){0, cover->problem->cls->targets.bits[0]}));
  for (size_t key = 0; key < cover->keys.count; key++)
    for (size_t g = 0; g < cover->order; g++) {
      DecoderEntry first = cover->keys.at[key].entry;
      DecoderEntry image = {image_of_set(&cover->elements[g], first.points),
                            image_of_row(&cover->elements[g], first.output)};
      size_t number = key_number(&cover->numbers, image.points, image.output);
      if (!listed[number]) TRY(PUSH(cover->arena, out->entries, image));
      listed[number] = true;
    }
  return DIMSAT_OK;
}
