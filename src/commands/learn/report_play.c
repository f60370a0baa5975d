#include "commands/learn/report.h"

static const char *const KINDS[] = {"equivalence", "membership", "example"};

/* The name of a listed concept, and else its row. */
static const char *put_hypothesis(Report *report, json_t *query, const Class *cls,
                                  const RowSet *named, const Word *row) {
  const char *text = report_checked(report, row_text(report_arena(report), row, cls->points));
  size_t index = rowset_find(named, row);
  report_put(report, query, "hypothesis", json_string(text));
  if (index == NONE || !cls->concept_names[index]) return text;
  report_put(report, query, "name", json_string(cls->concept_names[index]));
  return cls->concept_names[index];
}

static void tell_turn(Report *report, json_t *object, const Class *cls, const RowSet *named,
                      const Turn *turn) {
  QueryKind kind = turn->query.kind;
  bool yes = turn->answer == ANSWER_YES;
  int label = example_label(turn->answer);
  const char *point = "", *asked = "";
  if (!yes)
    point = report_checked(
        report, class_point_name(report_arena(report), cls, example_point(turn->answer)));
  json_t *query = report_put(report, object, "query", json_pack("{ss}", "kind", KINDS[kind]));
  if (kind == QUERY_EQUIVALENCE) asked = put_hypothesis(report, query, cls, named, turn->query.row);
  if (kind == QUERY_MEMBERSHIP) report_put(report, query, "point", json_string(asked = point));
  report_put(report, object, "answer",
             yes ? json_string("yes") : json_pack("{sssi}", "point", point, "label", label));
  report_put(report, object, "targets_left", json_integer((json_int_t)turn->left));

  report_text_cell(report, "%s", KINDS[kind]);
  report_text_cell(report, "%s", asked);
  if (yes)
    report_text_cell(report, "yes");
  else
    report_text_cell(report, "%s=%d", point, label);
  report_number_cell(report, "%zu", turn->left);
  report_end_row(report);
}

static Status tell_transcript(Report *report, const Play *play) {
  static const char *const HEADER[] = {"query", "kind", "asked", "answer", "targets left"};
  const Class *cls = play->strategy->room->cls;
  RowSet named = rowset_empty(cls->points);
  if (cls->concept_names) TRY(rowset_over(report_arena(report), &cls->hypotheses, &named));
  for (size_t i = 0; i < LENGTH(HEADER); i++) report_text_cell(report, "%s", HEADER[i]);
  report_end_row(report);
  json_t *transcript = report_put(report, report_data(report), "transcript", json_array());
  for (size_t i = 0, examples = play->strategy->examples; i < play->turns.count; i++) {
    if (i < examples)
      report_number_cell(report, "%s", "");
    else
      report_number_cell(report, "%zu", i + 1 - examples);
    tell_turn(report, report_append(report, transcript, json_object()), cls, &named,
              &play->turns.at[i]);
  }
  if (play->turns.count) report_print_table(report);
  return DIMSAT_OK;
}

Status tell_play(Report *report, const Play *play) {
  const Class *cls = play->strategy->room->cls;
  json_t *data = report_data(report);
  bool exact = play->target != NONE && !play->cut_short;
  json_int_t queries = (json_int_t)play->queries;
  report_put(report, data, "queries", exact ? json_integer(queries) : json_null());
  if (!exact) report_put(report, data, "lower", json_integer(queries));
  TRY(tell_transcript(report, play));
  if (play->target != NONE) {
    const char *name =
        report_checked(report, class_concept_name(report_arena(report), cls, play->target));
    report_put(report, data, "target", json_string(name));
    report_print(report, "target: %s\n", name);
  }
  report_print(report, "queries: %s%zu\n", exact ? "" : "at least ", play->queries);
  return DIMSAT_OK;
}
