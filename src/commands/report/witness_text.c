/* Witnesses in words. Each part is a title from the legend and then, where that helps to check it
 * by eye, a list of short lines. */
#include "commands/report/witness.h"

#include "commands/report/concept_formula.h"

/* About a screenful for each list. */
enum { MOST_LINES = 32, MOST_POINTS = 32 };

typedef struct {
  Report *report;
  const Class *cls;
  const Witness *witness;
  const WitnessLegend *legend;
  ConceptFormulas formulas;
  size_t lines; /* in the current list */
  bool is_cut;
} WitnessWriter;

static void start_list(WitnessWriter *writer, const char *title) {
  report_print(writer->report, "  %s:\n", title);
  writer->lines = 0;
}

/* Whether the current list has room for another line. */
static bool next_line(WitnessWriter *writer) {
  if (writer->lines == MOST_LINES) {
    report_print(writer->report, "    ...\n");
    writer->is_cut = true;
  }
  writer->lines++;
  return writer->lines <= MOST_LINES;
}

/* ---- Names */

static const char *point_name(WitnessWriter *writer, size_t point) {
  return point_text(writer->report, writer->cls, point);
}

static const char *example_name(WitnessWriter *writer, Example example) {
  const char *point = point_name(writer, example_point(example));
  return report_text(writer->report, "%s=%d", point, example_label(example));
}

/* `labels` may be NULL. */
static const char *names_of(WitnessWriter *writer, const Word *points, const Word *labels) {
  writer->is_cut |= bits_count(points, writer->cls->words) > MOST_POINTS;
  return points_text(writer->report, writer->cls, points, labels, MOST_POINTS);
}

/* A long row is easier to read as the set of its ones. */
static const char *row_name(WitnessWriter *writer, const Word *row) {
  Report *report = writer->report;
  const Class *cls = writer->cls;
  if (cls->points <= WIDEST_SHOWN_ROW)
    return report_checked(report, row_text(report_arena(report), row, cls->points));
  if (!bits_any(row, cls->words)) return "{}";
  return report_text(report, "{%s}", names_of(writer, row, NULL));
}

static const char *concept_name(WitnessWriter *writer, size_t hypothesis) {
  const char *name = dimsat_concept_name(writer->cls, hypothesis);
  if (!name) name = concept_formula(&writer->formulas, hypothesis);
  if (name) return name;
  const Word *row = class_row(report_arena(writer->report), writer->cls, hypothesis);
  return row ? row_name(writer, row) : report_checked(writer->report, NULL);
}

static const char *fitting_target(WitnessWriter *writer, Sample sample) {
  size_t target = class_fitting_target(writer->cls, sample);
  return target == NONE ? "no target" : concept_name(writer, target);
}

/* ---- The parts */

static bool new_sample(WitnessWriter *writer, Sample *out) {
  if (!sample_new(report_arena(writer->report), writer->cls->points, out)) return true;
  report_checked(writer->report, NULL);
  return false;
}

static void print_flips(WitnessWriter *writer) {
  Report *report = writer->report;
  const Class *cls = writer->cls;
  Sample flipped;
  if (!new_sample(writer, &flipped)) return;
  sample_copy(flipped, writer->witness->sample, cls->words);
  if (rows_fit(&cls->targets, flipped) != NONE)
    report_print(report, "    as it is: %s fits\n", fitting_target(writer, flipped));
  writer->lines = 0;
  FOR_EACH_BIT (x, flipped.support, cls->words) {
    if (!next_line(writer)) break;
    bit_flip(flipped.labels, x);
    report_print(report, "    flip point %s to %d: %s fits\n", point_name(writer, x),
                 bit_get(flipped.labels, x), fitting_target(writer, flipped));
    bit_flip(flipped.labels, x);
  }
}

static void print_sample(WitnessWriter *writer, const char *title, Sample sample) {
  writer->is_cut |= report_sample(writer->report, writer->cls, title, sample, MOST_POINTS);
}

static size_t count_fitting(const Class *cls, Sample sample) {
  size_t count = 0;
  for (size_t target = 0; target < cls->targets.count; target++)
    count += sample_agrees(sample, rows_at(&cls->targets, target), cls->words);
  return count;
}

static void print_sequence(WitnessWriter *writer) {
  const ExampleSequence *sequence = &writer->witness->sequence;
  Sample so_far;
  if (!new_sample(writer, &so_far)) return;
  start_list(writer, writer->legend->sequence);
  for (size_t i = 0; i < sequence->count && next_line(writer); i++) {
    sample_add(so_far, sequence->at[i]);
    size_t left = count_fitting(writer->cls, so_far);
    report_print(writer->report, "    %s: %zu %s left\n", example_name(writer, sequence->at[i]),
                 left, left == 1 ? "target" : "targets");
  }
}

/* The points, and a target for each way to label them. */
static void print_points(WitnessWriter *writer) {
  size_t words = writer->cls->words;
  Sample pattern;
  if (!new_sample(writer, &pattern)) return;
  bits_copy(pattern.support, writer->witness->points, words);
  report_print(writer->report, "  %s: %s\n", writer->legend->points,
               names_of(writer, pattern.support, NULL));
  /* The JSON has the points alone, so a longer list is left out and not cut. */
  size_t size = sample_breadth(pattern, words);
  if (!size || size >= WORD_BITS || word_bit(size) > MOST_LINES) return;
  for (Word digits = 0; digits < word_bit(size); digits++) {
    size_t place = size; /* the first point has the highest digit */
    FOR_EACH_BIT (x, pattern.support, words) {
      place--;
      bit_put(pattern.labels, x, bit_get(&digits, place));
    }
    report_print(writer->report, "    %s: %s\n", names_of(writer, pattern.support, pattern.labels),
                 fitting_target(writer, pattern));
  }
}

static void print_subclass(WitnessWriter *writer) {
  const Word *subclass = writer->witness->subclass;
  const char *title = writer->legend->subclass;
  size_t targets = writer->cls->targets.count;
  size_t size = bits_count(subclass, words_for(targets));
  if (size == targets) {
    report_print(writer->report, "  %s: the whole class\n", title);
    return;
  }
  start_list(writer, report_text(writer->report, "%s, with %zu of the targets", title, size));
  FOR_EACH_BIT (target, subclass, words_for(targets)) {
    if (!next_line(writer)) break;
    report_print(writer->report, "    %s\n", concept_name(writer, target));
  }
}

static void print_fingerprints(WitnessWriter *writer) {
  const Class *cls = writer->cls;
  const Word *subclass = writer->witness->subclass;
  assert(subclass);
  size_t target_words = words_for(cls->targets.count);
  start_list(writer, writer->legend->fingerprints);
  FOR_EACH_BIT (bit, writer->witness->fingerprints, words_for(2 * cls->points)) {
    if (!next_line(writer)) break;
    Example example = (Example)bit;
    size_t sharing = 0;
    FOR_EACH_BIT (target, subclass, target_words) {
      bool label = bit_get(rows_at(&cls->targets, target), example_point(example));
      sharing += label == example_label(example);
    }
    report_print(writer->report, "    %s: in %zu of the %zu\n", example_name(writer, example),
                 sharing, bits_count(subclass, target_words));
  }
}

static void print_teaching_sets(WitnessWriter *writer) {
  TeachingSets sets = writer->witness->teaching_sets;
  start_list(writer, teaching_sets_title(writer->legend, sets));
  for (size_t i = 0; i < sets.count && next_line(writer); i++) {
    Sample sample = sets.at[i].sample;
    report_print(writer->report, "    %s: %s\n", concept_name(writer, sets.at[i].target),
                 names_of(writer, sample.support, sample.labels));
  }
}

static void print_decoder(WitnessWriter *writer) {
  const Decoder *decoder = writer->witness->decoder;
  start_list(writer, writer->legend->decoder);
  for (size_t i = 0; i < decoder->entries.count && next_line(writer); i++) {
    DecoderEntry entry = decoder->entries.at[i];
    const Word *labels = decoder->labelled ? &entry.output : NULL;
    const char *key = entry.points ? names_of(writer, &entry.points, labels) : "";
    report_print(writer->report, "    {%s}: %s\n", key, row_name(writer, &entry.output));
  }
}

static const char *node_text(WitnessWriter *writer, const TreeNode *node) {
  Report *report = writer->report;
  switch (node->kind) {
  case NODE_POINT:
    return report_text(report, "%s point %s", writer->legend->point_verb,
                       point_name(writer, node->subject));
  case NODE_HYPOTHESIS:
    if (node->subject == NONE)
      return report_text(report, "propose %s", row_name(writer, node->row));
    return report_text(report, "propose %s", concept_name(writer, node->subject));
  case NODE_TARGET: return concept_name(writer, node->subject);
  case NODE_OMITTED: break;
  }
  return "...";
}

/* Each call prints a line, so the recursion is no deeper than MOST_LINES. */
static void print_node(WitnessWriter *writer, size_t index, int depth) {
  if (!next_line(writer)) return;
  const TreeNode *node = &writer->witness->tree.at[index];
  report_print(writer->report, "    %*s", 2 * depth, "");
  if (depth) report_print(writer->report, "%s: ", example_name(writer, node->answer));
  report_print(writer->report, "%s\n", node_text(writer, node));
  for (size_t i = 0; i < node->children; i++) print_node(writer, node->first_child + i, depth + 1);
}

static void print_parts(WitnessWriter *writer) {
  const Witness *witness = writer->witness;
  const WitnessLegend *legend = writer->legend;
  if (witness->sample.support) print_sample(writer, legend->sample, witness->sample);
  if (witness->sample.support && legend->sample_is_centre) print_flips(writer);
  if (witness->certificate.support) print_smallest_formula(&writer->formulas, witness->sample);
  if (witness->certificate.support) print_sample(writer, legend->certificate, witness->certificate);
  if (witness->sequence.count) print_sequence(writer);
  if (witness->points) print_points(writer);
  if (witness->subclass) print_subclass(writer);
  if (witness->fingerprints) print_fingerprints(writer);
  if (witness->teaching_sets.count) print_teaching_sets(writer);
  if (witness->decoder) print_decoder(writer);
  if (witness->tree.count) {
    start_list(writer, legend->tree);
    print_node(writer, 0, 0);
  }
}

void report_witness(Report *report, const Class *cls, const Result *result) {
  WitnessWriter writer = {.report = report,
                          .cls = cls,
                          .witness = &result->witness,
                          .legend = &result->measure->legend,
                          .formulas = concept_formulas_open(report, cls)};
  ReportMark mark = report_mark(report);
  print_parts(&writer);
  if (writer.is_cut) report_print(report, "  (shortened; --format json has the rest)\n");
  report_drop_witness(report, mark);
}

const char *witness_line(Report *report, const Class *cls, const Witness *witness) {
  if (witness->sample.support)
    return report_checked(report, sample_text(report_arena(report), witness->sample, cls->points));
  if (witness->points) return points_text(report, cls, witness->points, NULL, NONE);
  /* The line is built at the end of the prose, and then taken from there. */
  ReportMark start = report_mark(report);
  for (size_t i = 0; i < witness->sequence.count; i++) {
    Example example = witness->sequence.at[i];
    report_print(report, "%s%s=%d", i ? ", " : "", point_text(report, cls, example_point(example)),
                 example_label(example));
  }
  return report_take_prose(report, start);
}
