#include "commands/show/marks.h"

static void add_sample(Marks *marks, const char *name, Sample sample) {
  marks->samples[marks->sample_count].name = name;
  marks->samples[marks->sample_count++].sample = sample;
}

/* Marks where each target contradicts the sample, if it does so at most `most` times. */
static void mark_conflicts(const Class *cls, Sample sample, size_t most, Marks *marks) {
  for (size_t target = 0; target < cls->targets.count; target++) {
    Word *cells = rows_at(&marks->cells, target);
    const Word *row = rows_at(&cls->targets, target);
    for (size_t w = 0; w < cls->words; w++)
      cells[w] = (row[w] ^ sample.labels[w]) & sample.support[w];
    if (bits_count(cells, cls->words) > most) bits_clear(cells, cls->words);
  }
}

static void mark_sample(const Class *cls, const Witness *witness, Marks *marks) {
  if (witness->certificate.support) {
    add_sample(marks, "sample", witness->sample);
    add_sample(marks, "certificate", witness->certificate);
    mark_conflicts(cls, witness->certificate, NONE, marks);
    marks->legend[0] =
        "Marked: where a target contradicts the narrowest certificate in the sample.";
  } else {
    add_sample(marks, "centre", witness->sample);
    mark_conflicts(cls, witness->sample, 1, marks);
    marks->legend[0] = "Marked: where a target differs from the centre in just one label.";
  }
}

static void mark_fingerprints(const Class *cls, const Witness *witness, Marks *marks) {
  FOR_EACH_BIT (target, witness->subclass, words_for(cls->targets.count))
    for (size_t x = 0; x < cls->points; x++)
      if (bit_get(witness->fingerprints, example_of(x, bit_get(rows_at(&cls->targets, target), x))))
        bit_set(rows_at(&marks->cells, target), x);
  marks->legend[0] = "Marked: the fingerprints.";
}

/* Follows the answers that the target can give, taking the first where it has a choice. */
static void mark_path(const Tree *tree, const Word *row, Word *cells) {
  for (size_t next = 0, end = 1; next < end;) {
    const TreeNode *node = &tree->at[next];
    size_t point = example_point(node->answer);
    if (next && bit_get(row, point) != example_label(node->answer)) {
      next++;
      continue;
    }
    if (next) bit_set(cells, point);
    next = node->first_child;
    end = next + node->children;
  }
}

Status marks_of(Arena *arena, const Class *cls, const Result *result, Marks *out) {
  const Witness *witness = &result->witness;
  *out = (Marks){.subclass = witness->subclass};
  TRY(rows_new(arena, cls->points, cls->targets.count, &out->cells));
  if (witness->sample.support) mark_sample(cls, witness, out);
  if (witness->fingerprints && witness->subclass) mark_fingerprints(cls, witness, out);
  for (size_t i = 0; i < witness->teaching_sets.count; i++) {
    const TeachingSet *lesson = &witness->teaching_sets.at[i];
    bits_copy(rows_at(&out->cells, lesson->target), lesson->sample.support, cls->words);
  }
  for (size_t target = 0; target < cls->targets.count; target++) {
    Word *cells = rows_at(&out->cells, target);
    if (witness->points) bits_copy(cells, witness->points, cls->words);
    if (witness->tree.count) mark_path(&witness->tree, rows_at(&cls->targets, target), cells);
  }
  if (witness->teaching_sets.count) out->legend[0] = "Marked: the examples that teach a target.";
  if (witness->points) out->legend[0] = "Marked: a shattered set of points.";
  if (witness->tree.count) out->legend[0] = "Marked: a target's answers on its way down the tree.";
  if (witness->subclass) out->legend[1] = "Dots: the subclass that gives the lower bound.";
  return DIMSAT_OK;
}
