/* Each of these measures is a maximum over the shares. So any shard's lower bound holds, but the
 * upper bounds count only when every shard is there. */
#include "commands/merge/merge.h"
#include "commands/report/layout.h"

typedef struct {
  const ShardFile *file;
  json_int_t lower, ceiling; /* for the whole class */
  json_int_t upper;          /* for the share */
  json_t *witness, *split;   /* no split: the shard ended before it had divided the work */
  const char *explanation;
} Share;

static Status read_share(const Merge *merge, const ShardFile *file, const char *name, Share *out) {
  out->file = file;
  if (json_unpack(file->data, "{s{s{sI sI so}} s{s{sI so ss}}}", "measures", name, "lower",
                  &out->lower, "upper", &out->ceiling, "witness", &out->witness, "shares", name,
                  "upper", &out->upper, "split", &out->split, "explanation", &out->explanation))
    return refuse_damaged(merge, file);
  return DIMSAT_OK;
}

static Status merge_measure(const Merge *merge, const char *name, json_t *measures) {
  Share best, divided = {0};
  TRY(read_share(merge, &merge->files[0], name, &best));
  json_int_t upper = merge->all_there ? 0 : best.ceiling;
  for (size_t i = 0; i < merge->count; i++) {
    Share share;
    TRY(read_share(merge, &merge->files[i], name, &share));
    if (!json_is_null(share.split)) {
      if (divided.file && !json_equal(divided.split, share.split))
        return refuse_split(merge, divided.file, share.file);
      divided = share;
    }
    upper = MAX(upper, share.upper);
    if (share.lower > best.lower || (share.lower == best.lower && json_is_null(best.witness)))
      best = share;
  }
  bool exact = merge->all_there && best.lower == upper;
  json_t *bounds = json_pack("{so sI sI sO}", "value", exact ? json_integer(upper) : json_null(),
                             "lower", best.lower, "upper", upper, "witness", best.witness);
  layout_bounds(merge->report, name, report_put(merge->report, measures, name, bounds));
  report_print(merge->report, "%s", best.explanation);
  return DIMSAT_OK;
}

Status merge_measures(const Merge *merge) {
  Report *report = merge->report;
  json_t *points, *targets, *hypotheses, *asked, *bounds;
  const char *name = NULL;
  if (json_unpack(merge->files[0].data, "{s?s so so so so}", "name", &name, "points", &points,
                  "targets", &targets, "hypotheses", &hypotheses, "measures", &asked))
    return refuse_damaged(merge, &merge->files[0]);
  json_t *data = json_pack("{sO sO sO s{}}", "points", points, "targets", targets, "hypotheses",
                           hypotheses, "measures");
  data = report_replace_data(report, data);
  layout_heading(report, name, data);
  json_object_foreach(asked, name, bounds) {
    TRY(merge_measure(merge, name, json_object_get(data, "measures")));
  }
  layout_table(report, data);
  return DIMSAT_OK;
}
