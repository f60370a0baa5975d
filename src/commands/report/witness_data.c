/* Witnesses as JSON: one key for each part that is there. */
#include "commands/report/witness.h"

/* A list of concepts is left out if it would take more characters. */
enum { MOST_LABELS = 1 << 26 };

static bool is_writable(const Class *cls, size_t concepts) {
  return concepts * cls->points <= MOST_LABELS;
}

static json_t *number(size_t value) { return json_integer((json_int_t)value); }

static json_t *sample_data(Report *report, const Class *cls, Sample sample) {
  return json_string(sample_text(report_arena(report), sample, cls->points));
}

static json_t *point_data(Report *report, const Class *cls, size_t point) {
  return json_string(class_point_name(report_arena(report), cls, point));
}

static json_t *concept_data(Report *report, const Class *cls, size_t hypothesis) {
  return json_string(class_concept_name(report_arena(report), cls, hypothesis));
}

static json_t *example_data(Report *report, const Class *cls, Example example) {
  json_t *data = json_object();
  report_put(report, data, "point", point_data(report, cls, example_point(example)));
  report_put(report, data, "label", number(example_label(example)));
  return data;
}

static json_t *teaching_sets_data(Report *report, const Class *cls, TeachingSets teaching_sets) {
  json_t *list = json_array();
  for (size_t i = 0; i < teaching_sets.count; i++) {
    json_t *entry = report_append(report, list, json_object());
    report_put(report, entry, "target", concept_data(report, cls, teaching_sets.at[i].target));
    report_put(report, entry, "sample", sample_data(report, cls, teaching_sets.at[i].sample));
  }
  return list;
}

/* A flat list, since a strategy can be deeper than JSON readers nest. */
static json_t *tree_data(Report *report, const Class *cls, const Tree *tree) {
  json_t *list = json_array();
  for (const TreeNode *node = tree->at; node < tree->at + tree->count; node++) {
    json_t *entry = report_append(report, list, json_object());
    if (node != tree->at)
      report_put(report, entry, "answer", example_data(report, cls, node->answer));
    switch (node->kind) {
    case NODE_POINT:
      report_put(report, entry, "point", point_data(report, cls, node->subject));
      break;
    case NODE_HYPOTHESIS:
      report_put(report, entry, "hypothesis",
                 node->subject != NONE
                     ? concept_data(report, cls, node->subject)
                     : json_string(row_text(report_arena(report), node->row, cls->points)));
      break;
    case NODE_TARGET:
      report_put(report, entry, "target", concept_data(report, cls, node->subject));
      break;
    case NODE_OMITTED: report_put(report, entry, "omitted", json_true()); break;
    }
    json_t *children = report_put(report, entry, "children", json_array());
    for (size_t i = 0; i < node->children; i++)
      report_append(report, children, number(node->first_child + i));
  }
  return list;
}

json_t *witness_data(Report *report, const Class *cls, const Result *result) {
  const Witness *witness = &result->witness;
  json_t *data = json_object();
  if (witness->sample.support)
    report_put(report, data, "sample", sample_data(report, cls, witness->sample));
  if (witness->certificate.support)
    report_put(report, data, "certificate", sample_data(report, cls, witness->certificate));
  if (witness->points) {
    json_t *list = report_put(report, data, "points", json_array());
    FOR_EACH_BIT (x, witness->points, cls->words)
      report_append(report, list, point_data(report, cls, x));
  }
  if (witness->subclass &&
      is_writable(cls, bits_count(witness->subclass, words_for(cls->targets.count)))) {
    json_t *list = report_put(report, data, "subclass", json_array());
    FOR_EACH_BIT (c, witness->subclass, words_for(cls->targets.count))
      report_append(report, list, concept_data(report, cls, c));
  }
  if (witness->fingerprints) {
    json_t *list = report_put(report, data, "fingerprints", json_array());
    FOR_EACH_BIT (e, witness->fingerprints, words_for(2 * cls->points))
      report_append(report, list, example_data(report, cls, (Example)e));
  }
  if (witness->teaching_sets.count && is_writable(cls, witness->teaching_sets.count))
    report_put(report, data, "teaching_sets",
               teaching_sets_data(report, cls, witness->teaching_sets));
  if (witness->tree.count) report_put(report, data, "tree", tree_data(report, cls, &witness->tree));
  if (!data || json_object_size(data)) return data;
  json_decref(data);
  return json_null();
}
