/* A dialogue as a table with a row for each exchange. Points and concepts go by their names. */
#include "commands/learn/report.h"

static const char *const KIND_NAMES[] = {[QUERY_EQUIVALENCE] = "equivalence",
                                         [QUERY_MEMBERSHIP] = "membership",
                                         [QUERY_EXAMPLE] = "example"};

typedef struct {
  Report *report;
  const Class *cls;
  RowSet named; /* the hypotheses if they have names, and else empty */
} TranscriptWriter;

static const char *point_name(const TranscriptWriter *writer, size_t point) {
  Report *report = writer->report;
  return report_checked(report, class_point_name(report_arena(report), writer->cls, point));
}

/* Returns the name of a listed concept, and else its row. */
static const char *put_hypothesis(const TranscriptWriter *writer, json_t *query,
                                  const Word *hypothesis) {
  Report *report = writer->report;
  const char *row =
      report_checked(report, row_text(report_arena(report), hypothesis, writer->cls->points));
  report_put(report, query, "hypothesis", json_string(row));
  size_t index = rowset_find(&writer->named, hypothesis);
  const char *name = index == NONE ? NULL : writer->cls->concept_names[index];
  if (!name) return row;
  report_put(report, query, "name", json_string(name));
  return name;
}

static void write_query(const TranscriptWriter *writer, json_t *exchange, const Query *query) {
  Report *report = writer->report;
  json_t *object = report_put(report, exchange, "query", json_object());
  report_put(report, object, "kind", json_string(KIND_NAMES[query->kind]));
  const char *asked = "";
  if (query->kind == QUERY_EQUIVALENCE) {
    asked = put_hypothesis(writer, object, query->hypothesis);
  } else if (query->kind == QUERY_MEMBERSHIP) {
    asked = point_name(writer, query->point);
    report_put(report, object, "point", json_string(asked));
  }
  report_text_cell(report, "%s", KIND_NAMES[query->kind]);
  report_text_cell(report, "%s", asked);
}

static void write_answer(const TranscriptWriter *writer, json_t *exchange, Example answer) {
  Report *report = writer->report;
  if (answer == TEACHER_YES) {
    report_put(report, exchange, "answer", json_string("yes"));
    report_text_cell(report, "yes");
    return;
  }
  const char *point = point_name(writer, example_point(answer));
  json_t *object = report_put(report, exchange, "answer", json_object());
  report_put(report, object, "point", json_string(point));
  report_put(report, object, "label", json_integer(example_label(answer)));
  report_text_cell(report, "%s=%d", point, example_label(answer));
}

static Status write_transcript(Report *report, const Dialogue *dialogue) {
  static const char *const HEADER[] = {"query", "kind", "asked", "answer", "targets left"};
  const Class *cls = dialogue->strategy->context->cls;
  TranscriptWriter writer = {.report = report, .cls = cls, .named = rowset_empty(cls->points)};
  if (cls->concept_names) TRY(rowset_over(report_arena(report), &cls->hypotheses, &writer.named));
  for (size_t i = 0; i < LENGTH(HEADER); i++) report_text_cell(report, "%s", HEADER[i]);
  report_end_row(report);

  json_t *transcript = report_put(report, report_data(report), "transcript", json_array());
  size_t queries = 0;
  for (size_t i = 0; i < dialogue->transcript.count; i++) {
    const QueryExchange *exchange = &dialogue->transcript.at[i];
    json_t *object = report_append(report, transcript, json_object());
    if (exchange->query.kind == QUERY_EXAMPLE) {
      report_number_cell(report, "%s", "");
    } else {
      queries++;
      report_number_cell(report, "%zu", queries);
    }
    write_query(&writer, object, &exchange->query);
    write_answer(&writer, object, exchange->answer);
    report_put_count(report, object, "targets_left", exchange->left);
    report_number_cell(report, "%zu", exchange->left);
    report_end_row(report);
  }
  if (dialogue->transcript.count) report_print_table(report);
  return DIMSAT_OK;
}

Status report_dialogue(Report *report, const Dialogue *dialogue) {
  const Class *cls = dialogue->strategy->context->cls;
  json_t *data = report_data(report);
  bool over = dialogue->target != NONE;
  bool exact = over && !dialogue->cut_short;
  report_put_count(report, data, exact ? "queries" : "lower", dialogue->queries);
  TRY(write_transcript(report, dialogue));
  if (over) {
    const char *name =
        report_checked(report, class_concept_name(report_arena(report), cls, dialogue->target));
    report_put(report, data, "target", json_string(name));
    report_print(report, "target: %s\n", name);
  }
  report_print(report, "queries: %s%zu\n", exact ? "" : "at least ", dialogue->queries);
  return DIMSAT_OK;
}
