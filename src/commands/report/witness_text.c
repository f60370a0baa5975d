/* Witnesses in words, with the user's names for points and concepts. */
#include "commands/report/witness.h"

enum { MOST_LINES = 32, MOST_POINTS = 32, WIDEST_ROW = 128 };

typedef struct {
  Report *report;
  const Class *cls;
  const Witness *witness;
  size_t lines; /* in the current list */
  bool cut;
} Writer;

/* Whether the current list has room for another line. */
static bool next_line(Writer *w) {
  if (w->lines == MOST_LINES) {
    report_print(w->report, "    ...\n");
    w->cut = true;
  }
  return w->lines++ < MOST_LINES;
}

static const char *point_name(Writer *w, size_t point) {
  return report_checked(w->report, class_point_name(report_arena(w->report), w->cls, point));
}

static const char *points_named(Writer *w, const Word *points, const Word *labels) {
  w->cut |= bits_count(points, w->cls->words) > MOST_POINTS;
  return points_text(w->report, w->cls, points, labels, MOST_POINTS);
}

static const char *examples(Writer *w, Sample sample) {
  return points_named(w, sample.support, sample.labels);
}

/* A long row is easier to read as the set of its ones. */
static const char *row_name(Writer *w, const Word *row) {
  Arena *arena = report_arena(w->report);
  if (w->cls->points <= WIDEST_ROW)
    return report_checked(w->report, row_text(arena, row, w->cls->points));
  const char *ones = bits_any(row, w->cls->words) ? points_named(w, row, NULL) : "";
  return report_checked(w->report, arena_print(arena, "{%s}", ones));
}

static const char *concept_name(Writer *w, size_t index) {
  const char **names = w->cls->concept_names;
  return names && names[index] ? names[index] : row_name(w, rows_at(&w->cls->hypotheses, index));
}

static const char *fitting(Writer *w, Sample sample) {
  size_t target = rows_fit(&w->cls->targets, sample);
  return target == NONE ? "no target" : concept_name(w, target);
}

static void print_sample(Writer *w, const char *title, Sample sample) {
  if (w->cls->points > WIDEST_ROW) {
    report_print(w->report, "  %s: %s\n", title, examples(w, sample));
    return;
  }
  const char *text = sample_text(report_arena(w->report), sample, w->cls->points);
  report_print(w->report, "  %s: %s", title, report_checked(w->report, text));
  if (w->cls->point_names) report_print(w->report, " (%s)", examples(w, sample));
  report_print(w->report, "\n");
}

static bool scratch_sample(Writer *w, Sample *out) {
  if (!sample_new(report_arena(w->report), w->cls->points, out)) return true;
  report_checked(w->report, NULL);
  return false;
}

static void print_flips(Writer *w) {
  Sample flipped;
  if (!scratch_sample(w, &flipped)) return;
  sample_copy(flipped, w->witness->sample, w->cls->words);
  FOR_EACH_BIT (x, flipped.support, w->cls->words) {
    if (!next_line(w)) break;
    bit_flip(flipped.labels, x);
    report_print(w->report, "    flip point %s to %d: %s fits\n", point_name(w, x),
                 bit_get(flipped.labels, x), fitting(w, flipped));
    bit_flip(flipped.labels, x);
  }
}

static void explain_sphere(Writer *w) {
  print_sample(w, "centre, which no hypothesis fits", w->witness->sample);
  print_flips(w);
}

static void explain_star(Writer *w) {
  print_sample(w, "centre", w->witness->sample);
  report_print(w->report, "    as it is: %s fits\n", fitting(w, w->witness->sample));
  print_flips(w);
}

static void explain_certificate(Writer *w) {
  print_sample(w, "sample that no hypothesis fits", w->witness->sample);
  if (w->witness->certificate.support)
    print_sample(w, "narrowest part that no target fits", w->witness->certificate);
}

static void explain_specifying(Writer *w) {
  print_sample(w, "labelling", w->witness->sample);
  print_sample(w, "narrowest part that at most one target fits", w->witness->certificate);
}

static void explain_shattered(Writer *w) {
  size_t words = w->cls->words;
  Sample pattern;
  if (!scratch_sample(w, &pattern)) return;
  bits_copy(pattern.support, w->witness->points, words);
  report_print(w->report, "  shattered: %s\n", points_named(w, pattern.support, NULL));
  /* The JSON has the points alone, so a longer list is left out and not cut. */
  size_t size = sample_breadth(pattern, words);
  for (size_t i = 0; size && word_bit(size) <= MOST_LINES && i < word_bit(size); i++) {
    size_t place = size;
    FOR_EACH_BIT (x, pattern.support, words) bit_put(pattern.labels, x, i >> --place & 1);
    report_print(w->report, "    %s: %s\n", examples(w, pattern), fitting(w, pattern));
  }
}

static void print_teaching_sets(Writer *w, const char *title) {
  TeachingSets teaching_sets = w->witness->teaching_sets;
  if (teaching_sets.count) report_print(w->report, "  %s:\n", title);
  w->lines = 0;
  for (size_t i = 0; i < teaching_sets.count && next_line(w); i++)
    report_print(w->report, "    %s: %s\n", concept_name(w, teaching_sets.at[i].target),
                 examples(w, teaching_sets.at[i].sample));
}

static size_t print_subclass(Writer *w, const char *title) {
  size_t words = words_for(w->cls->targets.count), size = bits_count(w->witness->subclass, words);
  if (size == w->cls->targets.count) {
    report_print(w->report, "  %s: the whole class\n", title);
    return size;
  }
  report_print(w->report, "  %s, with %zu of the targets:\n", title, size);
  FOR_EACH_BIT (c, w->witness->subclass, words) {
    if (!next_line(w)) break;
    report_print(w->report, "    %s\n", concept_name(w, c));
  }
  return size;
}

static void explain_td(Writer *w) {
  print_teaching_sets(w, w->witness->teaching_sets.count > 1
                             ? "teaching sets, from a hardest target with its smallest"
                             : "a hardest target, with a smallest teaching set");
}

static void explain_td_min(Writer *w) {
  print_teaching_sets(w, "easiest target, with a teaching set");
}

static void explain_rtd(Writer *w) {
  if (w->witness->subclass) print_subclass(w, "hardest subclass");
  print_teaching_sets(w, "teaching plan, in which no later target fits an earlier one's examples");
}

static void explain_nctd(Writer *w) {
  print_teaching_sets(w, "examples such that no two targets each fit the other's");
}

static void explain_afp(Writer *w) {
  size_t size = print_subclass(w, "subclass");
  report_print(w->report, "  fingerprints, of which every hypothesis has one:\n");
  w->lines = 0;
  FOR_EACH_BIT (e, w->witness->fingerprints, words_for(2 * w->cls->points)) {
    if (!next_line(w)) break;
    size_t x = example_point((Example)e), share = 0;
    bool label = example_label((Example)e);
    FOR_EACH_BIT (c, w->witness->subclass, words_for(w->cls->targets.count))
      share += bit_get(rows_at(&w->cls->targets, c), x) == label;
    report_print(w->report, "    %s=%d: in %zu of the %zu\n", point_name(w, x), label, share, size);
  }
}

/* Each call prints a line, so the recursion is no deeper than MOST_LINES. */
static void print_node(Writer *w, size_t index, int depth, const char *verb) {
  if (!next_line(w)) return;
  const TreeNode *node = &w->witness->tree.at[index];
  report_print(w->report, "    %*s", 2 * depth, "");
  if (depth)
    report_print(w->report, "%s=%d: ", point_name(w, example_point(node->answer)),
                 example_label(node->answer));
  if (node->kind == NODE_POINT)
    report_print(w->report, "%s point %s\n", verb, point_name(w, node->subject));
  else if (node->kind == NODE_HYPOTHESIS)
    report_print(w->report, "propose %s\n",
                 node->subject == NONE ? row_name(w, node->row) : concept_name(w, node->subject));
  else
    report_print(w->report, "%s\n",
                 node->kind == NODE_TARGET ? concept_name(w, node->subject) : "...");
  for (size_t i = 0; i < node->children; i++) print_node(w, node->first_child + i, depth + 1, verb);
}

static void explain_mistakes(Writer *w) {
  report_print(w->report, "  mistake tree, with a target at each leaf:\n");
  print_node(w, 0, 0, "show");
}

static void explain_strategy(Writer *w) {
  report_print(w->report, "  strategy, with a line for each answer other than \"yes\":\n");
  print_node(w, 0, 0, "ask");
}

static const struct {
  const char *measure;
  void (*explain)(Writer *);
} EXPLANATIONS[] = {{"cdim", explain_certificate},
                    {"sdim", explain_certificate},
                    {"sph", explain_sphere},
                    {"sing", explain_certificate},
                    {"td", explain_td},
                    {"td_min", explain_td_min},
                    {"xtd", explain_specifying},
                    {"afp", explain_afp},
                    {"lc_eq", explain_strategy},
                    {"lc_mq", explain_strategy},
                    {"lc_eqmq", explain_strategy},
                    {"vc", explain_shattered},
                    {"ldim", explain_mistakes},
                    {"star", explain_star},
                    {"rtd", explain_rtd},
                    {"nctd", explain_nctd}};

void report_witness(Report *report, const Class *cls, const Result *result) {
  const Witness *witness = &result->witness;
  if (!witness->sample.support && !witness->points && !witness->subclass &&
      !witness->teaching_sets.count && !witness->tree.count)
    return;
  Writer writer = {.report = report, .cls = cls, .witness = witness};
  for (size_t i = 0; i < LENGTH(EXPLANATIONS); i++)
    if (!strcmp(EXPLANATIONS[i].measure, result->measure->name)) EXPLANATIONS[i].explain(&writer);
  if (writer.cut) report_print(report, "  (shortened; --format json has the rest)\n");
}
