/* Each of these measures is a maximum over the shares. So any shard's lower bound holds, but the
 * upper bounds count only when every shard is there. */
#include "commands/merge/merge.h"

#include "commands/report/bounds.h"
#include "commands/report/layout.h"

/* What one shard says about one measure. */
typedef struct {
  const ShardFile *file;
  json_int_t lower, class_upper; /* for the whole class */
  json_int_t share_upper;
  json_t *witness;
  json_t *engine;      /* or NULL, which the format allows */
  const json_t *split; /* JSON null if the shard ended before it had divided the work */
  const char *explanation;
} MeasureShare;

static Status read_share(const Merge *merge, const ShardFile *file, const char *name,
                         MeasureShare *out) {
  const json_t *whole = json_object_get(json_object_get(file->data, "measures"), name);
  const json_t *share = json_object_get(json_object_get(file->data, "shares"), name);
  const json_t *lower = json_object_get(whole, "lower");
  const json_t *class_upper = json_object_get(whole, "upper");
  const json_t *share_upper = json_object_get(share, "upper");
  *out = (MeasureShare){.file = file,
                        .lower = json_integer_value(lower),
                        .class_upper = json_integer_value(class_upper),
                        .share_upper = json_integer_value(share_upper),
                        .witness = json_object_get(whole, "witness"),
                        .engine = json_object_get(whole, "engine"),
                        .split = json_object_get(share, "split"),
                        .explanation = json_string_value(json_object_get(share, "explanation"))};
  bool has_bounds =
      json_is_integer(lower) && json_is_integer(class_upper) && json_is_integer(share_upper);
  bool has_rest = out->witness && out->split && out->explanation;
  return has_bounds && has_rest ? DIMSAT_OK : refuse_damaged(merge, file);
}

static bool is_better(const MeasureShare *share, const MeasureShare *best) {
  if (share->lower != best->lower) return share->lower > best->lower;
  return json_is_null(best->witness);
}

static Status merge_measure(const Merge *merge, const char *name, json_t *measures) {
  MeasureShare best;
  MeasureShare divided = {0}; /* the last that has a split */
  TRY(read_share(merge, &merge->files[0], name, &best));
  json_int_t upper = merge->all_there ? 0 : best.class_upper;
  for (size_t i = 0; i < merge->count; i++) {
    MeasureShare share;
    TRY(read_share(merge, &merge->files[i], name, &share));
    if (!json_is_null(share.split)) {
      if (divided.file && !json_equal(divided.split, share.split))
        return refuse_split(merge, divided.file, share.file);
      divided = share;
    }
    upper = MAX(upper, share.share_upper);
    if (is_better(&share, &best)) best = share;
  }
  Report *report = merge->report;
  json_t *bounds = report_put(report, measures, name, json_object());
  shown_put(report, bounds, shown_bounds(report, value_of(best.lower), value_of(upper)));
  report_put(report, bounds, "witness", json_incref(best.witness));
  if (json_is_string(best.engine)) report_put(report, bounds, "engine", json_incref(best.engine));
  layout_bounds(report, name, bounds);
  report_print(report, "%s", best.explanation);
  return DIMSAT_OK;
}

Status merge_measures(const Merge *merge) {
  static const char *const COUNTS[] = {"points", "targets", "hypotheses"};
  Report *report = merge->report;
  const ShardFile *first = &merge->files[0];
  json_t *data = report_data(report);
  json_t *asked = json_object_get(first->data, "measures");
  if (!json_is_object(asked)) return refuse_damaged(merge, first);
  for (size_t i = 0; i < LENGTH(COUNTS); i++) {
    json_t *count = json_object_get(first->data, COUNTS[i]);
    if (!count) return refuse_damaged(merge, first);
    report_put(report, data, COUNTS[i], json_incref(count));
  }
  const char *class_name = json_string_value(json_object_get(first->data, "name"));
  report_print(report, "%s\n", layout_heading(report, class_name, data));
  json_t *measures = report_put(report, data, "measures", json_object());
  const char *name;
  json_t *bounds;
  json_object_foreach(asked, name, bounds) TRY(merge_measure(merge, name, measures));
  layout_table(report, data);
  return DIMSAT_OK;
}
