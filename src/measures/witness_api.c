/* A witness as the plain arrays of dimsat.h. The copy owns its memory, so it stays valid while the
 * analysis goes on. */
#include "measures/analysis.h"

#include <stdlib.h>

typedef struct {
  DimsatWitness witness; /* first, so that the caller's pointer leads back here */
  Arena arena;
} WitnessCopy;

static DimsatExample plain_example(Example example) {
  return (DimsatExample){example_point(example), example_label(example)};
}

static Status copy_indices(Arena *arena, const Word *set, size_t width, DimsatIndices *out) {
  if (!set) return DIMSAT_OK;
  size_t words = words_for(width);
  size_t *indices = NEW(arena, size_t, bits_count(set, words));
  if (!indices) return DIMSAT_NO_MEMORY;
  out->at = indices;
  FOR_EACH_BIT (i, set, words) indices[out->count++] = i;
  return DIMSAT_OK;
}

static Status copy_sample(Arena *arena, const Class *cls, Sample sample, DimsatExamples *out) {
  if (!sample.support) return DIMSAT_OK;
  DimsatExample *examples = NEW(arena, DimsatExample, sample_breadth(sample, cls->words));
  if (!examples) return DIMSAT_NO_MEMORY;
  out->at = examples;
  FOR_EACH_BIT (x, sample.support, cls->words)
    examples[out->count++] = plain_example(sample_example(sample, x));
  return DIMSAT_OK;
}

static Status copy_sequence(Arena *arena, const ExampleSequence *sequence, DimsatExamples *out) {
  if (!sequence->count) return DIMSAT_OK;
  DimsatExample *examples = NEW(arena, DimsatExample, sequence->count);
  if (!examples) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < sequence->count; i++) examples[i] = plain_example(sequence->at[i]);
  *out = (DimsatExamples){examples, sequence->count};
  return DIMSAT_OK;
}

static Status copy_example_set(Arena *arena, const Class *cls, const Word *set,
                               DimsatExamples *out) {
  if (!set) return DIMSAT_OK;
  size_t words = words_for(2 * cls->points);
  DimsatExample *examples = NEW(arena, DimsatExample, bits_count(set, words));
  if (!examples) return DIMSAT_NO_MEMORY;
  out->at = examples;
  FOR_EACH_BIT (example, set, words) examples[out->count++] = plain_example((Example)example);
  return DIMSAT_OK;
}

static Status copy_teaching_sets(Arena *arena, const Class *cls, TeachingSets sets,
                                 DimsatWitness *out) {
  if (!sets.count) return DIMSAT_OK;
  DimsatTeachingSet *copies = NEW(arena, DimsatTeachingSet, sets.count);
  if (!copies) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < sets.count; i++) {
    copies[i].target = sets.at[i].target;
    TRY(copy_sample(arena, cls, sets.at[i].sample, &copies[i].examples));
  }
  out->teaching_sets = copies;
  out->teaching_set_count = sets.count;
  return DIMSAT_OK;
}

static Status copy_labels(Arena *arena, const Class *cls, const Word *row, const uint8_t **out) {
  uint8_t *labels = NEW(arena, uint8_t, cls->points);
  if (!labels) return DIMSAT_NO_MEMORY;
  for (size_t x = 0; x < cls->points; x++) labels[x] = bit_get(row, x);
  *out = labels;
  return DIMSAT_OK;
}

static Status copy_tree(Arena *arena, const Class *cls, const Tree *tree, DimsatWitness *out) {
  static const DimsatNodeKind KINDS[] = {[NODE_POINT] = DIMSAT_NODE_POINT,
                                         [NODE_HYPOTHESIS] = DIMSAT_NODE_HYPOTHESIS,
                                         [NODE_TARGET] = DIMSAT_NODE_TARGET,
                                         [NODE_OMITTED] = DIMSAT_NODE_OMITTED};
  if (!tree->count) return DIMSAT_OK;
  DimsatNode *copies = NEW(arena, DimsatNode, tree->count);
  if (!copies) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < tree->count; i++) {
    const TreeNode *node = &tree->at[i];
    copies[i] = (DimsatNode){.kind = KINDS[node->kind],
                             .answer = plain_example(node->answer),
                             .subject = node->subject,
                             .first_child = node->first_child,
                             .children = node->children};
    if (node->kind == NODE_HYPOTHESIS) TRY(copy_labels(arena, cls, node->row, &copies[i].labels));
  }
  out->nodes = copies;
  out->node_count = tree->count;
  return DIMSAT_OK;
}

static Status copy_choices(Arena *arena, const Class *cls, const Decoder *decoder,
                           DimsatWitness *out) {
  if (!decoder->choices.count) return DIMSAT_OK;
  DimsatKeyChoice *copies = NEW(arena, DimsatKeyChoice, decoder->choices.count);
  if (!copies) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < decoder->choices.count; i++) {
    KeyChoice choice = decoder->choices.at[i];
    Sample sample = {&choice.sample.support, &choice.sample.labels};
    copies[i].key = choice.entry;
    TRY(copy_sample(arena, cls, sample, &copies[i].sample));
  }
  out->choices = copies;
  out->choice_count = decoder->choices.count;
  return DIMSAT_OK;
}

static Status copy_decoder(Arena *arena, const Class *cls, const Decoder *decoder,
                           DimsatWitness *out) {
  if (!decoder) return DIMSAT_OK;
  DimsatDecodedKey *copies = NEW(arena, DimsatDecodedKey, decoder->entries.count);
  if (!copies) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < decoder->entries.count; i++) {
    DecoderEntry entry = decoder->entries.at[i];
    SmallSample key = small_sample(entry.points, entry.output);
    TRY(copy_sample(arena, cls, (Sample){&key.support, &key.labels}, &copies[i].key));
    TRY(copy_labels(arena, cls, &entry.output, &copies[i].output));
  }
  out->decoder = copies;
  out->key_count = decoder->entries.count;
  return copy_choices(arena, cls, decoder, out);
}

static Status copy_witness(Arena *arena, const Class *cls, const Witness *witness,
                           DimsatWitness *out) {
  TRY(copy_sample(arena, cls, witness->sample, &out->sample));
  TRY(copy_sample(arena, cls, witness->certificate, &out->certificate));
  TRY(copy_sequence(arena, &witness->sequence, &out->sequence));
  TRY(copy_example_set(arena, cls, witness->fingerprints, &out->fingerprints));
  TRY(copy_indices(arena, witness->points, cls->points, &out->points));
  TRY(copy_indices(arena, witness->subclass, cls->targets.count, &out->subclass));
  TRY(copy_teaching_sets(arena, cls, witness->teaching_sets, out));
  TRY(copy_decoder(arena, cls, witness->decoder, out));
  return copy_tree(arena, cls, &witness->tree, out);
}

Status dimsat_witness(Analysis *analysis, const char *name, DimsatWitness **out) {
  CLEAR_OUTPUT(out);
  if (!analysis) return DIMSAT_INVALID;
  REQUIRE(analysis->run, name && out);
  const Measure *measure;
  TRY(measure_find(analysis->run, name, &measure));
  WitnessCopy *copy = malloc(sizeof *copy);
  if (!copy) return run_no_memory(analysis->run);
  *copy = (WitnessCopy){.arena = arena_open(analysis->run)};
  const Witness *witness = &analysis_result(analysis, measure)->witness;
  Status status = copy_witness(&copy->arena, analysis->cls, witness, &copy->witness);
  if (status)
    dimsat_witness_free(&copy->witness);
  else
    *out = &copy->witness;
  return status;
}

void dimsat_witness_free(DimsatWitness *witness) {
  WitnessCopy *copy = (WitnessCopy *)witness;
  if (copy) arena_close(&copy->arena);
  free(copy);
}
