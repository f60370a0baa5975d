/* Cells have one colour, so where several parts could mark them, the first in mark_cells does. */
#include "commands/show/marks.h"

#include "commands/report/witness.h"

static void add_sample(Marks *marks, const char *name, Sample sample) {
  assert(marks->sample_count < LENGTH(marks->samples));
  marks->samples[marks->sample_count++] = (NamedSample){.name = name, .sample = sample};
}

/* Marks where each target contradicts the sample, if it does so at most `most` times. */
static void mark_conflicts(const Class *cls, Sample sample, size_t most, Marks *marks) {
  for (size_t target = 0; target < cls->targets.count; target++) {
    Word *cells = rows_at(&marks->cells, target);
    const Word *row = rows_at(&cls->targets, target);
    for (size_t w = 0; w < cls->words; w++) cells[w] = sample_disagreements(sample, row, w);
    if (bits_count(cells, cls->words) > most) bits_clear(cells, cls->words);
  }
}

static void mark_points(const Class *cls, const Word *points, Marks *marks) {
  for (size_t target = 0; target < cls->targets.count; target++)
    bits_copy(rows_at(&marks->cells, target), points, cls->words);
}

static void mark_teaching_sets(const Class *cls, TeachingSets sets, Marks *marks) {
  for (size_t i = 0; i < sets.count; i++)
    bits_copy(rows_at(&marks->cells, sets.at[i].target), sets.at[i].sample.support, cls->words);
}

static bool row_has(const Word *row, Example example) {
  return bit_get(row, example_point(example)) == example_label(example);
}

static void mark_fingerprints(const Class *cls, const Witness *witness, Marks *marks) {
  assert(witness->subclass);
  FOR_EACH_BIT (target, witness->subclass, words_for(cls->targets.count))
    FOR_EACH_BIT (example, witness->fingerprints, words_for(2 * cls->points))
      if (row_has(rows_at(&cls->targets, target), (Example)example))
        bit_set(rows_at(&marks->cells, target), example_point((Example)example));
}

static void mark_sequence(const Class *cls, const ExampleSequence *sequence, Marks *marks) {
  for (size_t target = 0; target < cls->targets.count; target++)
    for (size_t i = 0; i < sequence->count; i++) {
      if (!row_has(rows_at(&cls->targets, target), sequence->at[i])) break;
      bit_set(rows_at(&marks->cells, target), example_point(sequence->at[i]));
    }
}

/* The first child whose answer the row gives, or NULL. */
static const TreeNode *child_for(const Tree *tree, const TreeNode *node, const Word *row) {
  for (size_t i = 0; i < node->children; i++) {
    const TreeNode *child = &tree->at[node->first_child + i];
    if (row_has(row, child->answer)) return child;
  }
  return NULL;
}

static void mark_paths(const Class *cls, const Tree *tree, Marks *marks) {
  for (size_t target = 0; target < cls->targets.count; target++) {
    const Word *row = rows_at(&cls->targets, target);
    const TreeNode *root = &tree->at[0];
    for (const TreeNode *node = child_for(tree, root, row); node; node = child_for(tree, node, row))
      bit_set(rows_at(&marks->cells, target), example_point(node->answer));
  }
}

static void mark_keys(const Class *cls, const Decoder *decoder, Marks *marks) {
  for (size_t target = 0; target < cls->targets.count; target++)
    for (size_t i = 0; i < decoder->entries.count; i++) {
      DecoderEntry entry = decoder->entries.at[i];
      if (entry.output == cls->targets.bits[target]) *rows_at(&marks->cells, target) = entry.points;
    }
}

/* Returns the caption, or NULL if no part marks cells. */
static const char *mark_cells(Report *report, const Class *cls, const Result *result,
                              Marks *marks) {
  const Witness *witness = &result->witness;
  const WitnessLegend *legend = &result->measure->legend;
  if (witness->certificate.support) {
    mark_conflicts(cls, witness->certificate, NONE, marks);
    return report_text(report, "Marked: where a target contradicts the %s.", legend->certificate);
  }
  if (witness->sample.support && legend->sample_is_centre) {
    mark_conflicts(cls, witness->sample, 1, marks);
    return "Marked: where a target differs from the centre in just one label.";
  }
  if (witness->sample.support) {
    mark_conflicts(cls, witness->sample, NONE, marks);
    return report_text(report, "Marked: where a target contradicts the %s.", legend->sample);
  }
  if (witness->sequence.count) {
    mark_sequence(cls, &witness->sequence, marks);
    marks->no_mark_matters = true;
    return "Marked: the examples of the sequence that a target fits before it drops out.";
  }
  if (witness->points) {
    mark_points(cls, witness->points, marks);
    return report_text(report, "Marked points: %s.", legend->points);
  }
  if (witness->fingerprints) {
    mark_fingerprints(cls, witness, marks);
    return report_text(report, "Marked: %s.", legend->fingerprints);
  }
  if (witness->teaching_sets.count) {
    mark_teaching_sets(cls, witness->teaching_sets, marks);
    return report_text(report, "Marked: %s.", teaching_sets_title(legend, witness->teaching_sets));
  }
  if (witness->decoder) {
    mark_keys(cls, witness->decoder, marks);
    return "Marked: a key whose output is that target.";
  }
  if (witness->tree.count) {
    mark_paths(cls, &witness->tree, marks);
    return "Marked: a target's answers on its way down the tree.";
  }
  return NULL;
}

Status marks_of(Report *report, const Class *cls, const Result *result, Marks *out) {
  const Witness *witness = &result->witness;
  const WitnessLegend *legend = &result->measure->legend;
  *out = (Marks){.subclass = witness->subclass};
  TRY(rows_new(report_arena(report), cls->points, cls->targets.count, &out->cells));
  if (witness->sample.support)
    add_sample(out, legend->sample_is_centre ? "centre" : "sample", witness->sample);
  if (witness->certificate.support) add_sample(out, "certificate", witness->certificate);
  out->cells_caption = mark_cells(report, cls, result, out);
  if (witness->subclass)
    out->subclass_caption = report_text(report, "Dots: the %s.", legend->subclass);
  return DIMSAT_OK;
}

Status marks_rows(Arena *arena, const Class *cls, const Marks *marks, ShownRows *out) {
  /* A sample is one row here: its points, and then its labels. */
  RowSet seen = rowset_empty(2 * cls->words * WORD_BITS);
  Word *sample = NEW(arena, Word, 2 * cls->words);
  if (!sample) return DIMSAT_NO_MEMORY;
  for (size_t target = 0; target < cls->targets.count; target++) {
    const Word *cells = rows_at(&marks->cells, target), *row = rows_at(&cls->targets, target);
    for (size_t w = 0; w < cls->words; w++) {
      sample[w] = cells[w];
      sample[cls->words + w] = cells[w] & row[w];
    }
    size_t known = seen.rows.count, index;
    if (marks->no_mark_matters || bits_count(cells, cls->words))
      TRY(rowset_add(arena, &seen, sample, &index));
    if (seen.rows.count > known || marks_have_dot(marks, target)) TRY(PUSH(arena, *out, target));
  }
  return DIMSAT_OK;
}
