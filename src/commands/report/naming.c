/* A class without names goes by the numbers of its points, from 0. */
#include "commands/report/naming.h"

const char *point_text(Report *report, const Class *cls, size_t point) {
  return report_checked(report, class_point_name(report_arena(report), cls, point));
}

const char *points_text(Report *report, const Class *cls, const Word *points, const Word *labels,
                        size_t limit) {
  static const char *const LABELS[] = {"=0", "=1"};
  VECTOR(char) text = {0};
  size_t shown = 0;
  FOR_EACH_BIT (x, points, cls->words) {
    bool is_cut = shown == limit;
    const char *separator = shown ? ", " : "";
    const char *name = is_cut ? "..." : point_text(report, cls, x);
    const char *label = labels && !is_cut ? LABELS[bit_get(labels, x)] : "";
    size_t length = strlen(separator) + strlen(name) + strlen(label);
    if (RESERVE(report_arena(report), text, text.count + length + 1))
      return report_checked(report, NULL);
    snprintf(text.at + text.count, length + 1, "%s%s%s", separator, name, label);
    text.count += length;
    shown++;
    if (is_cut) break;
  }
  if (shown) return text.at;
  return labels ? "no examples" : "no points";
}

bool report_sample(Report *report, const Class *cls, const char *title, Sample sample,
                   size_t limit) {
  bool as_row = cls->points <= WIDEST_SHOWN_ROW;
  bool by_name = !as_row || cls->point_names;
  const char *row = "", *examples = "";
  if (as_row) row = report_checked(report, sample_text(report_arena(report), sample, cls->points));
  if (by_name) examples = points_text(report, cls, sample.support, sample.labels, limit);
  if (as_row && by_name)
    report_print(report, "  %s: %s (%s)\n", title, row, examples);
  else
    report_print(report, "  %s: %s\n", title, as_row ? row : examples);
  return by_name && sample_breadth(sample, cls->words) > limit;
}
