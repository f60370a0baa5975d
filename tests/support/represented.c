/* Evaluates the JSON on a word given as text, by the table in docs/representations.md. */
#include "tests/support/represented.h"

#include "commands/report/representation.h"
#include "tests/support/harness.h"
#include <stdlib.h>

typedef struct {
  json_t *data;
  const char *family, *word;
} JsonEvaluation;

static int number(const json_t *object, const char *key) {
  assert_true(json_is_integer(json_object_get(object, key)));
  return (int)json_integer_value(json_object_get(object, key));
}

static size_t index_at(const json_t *array, size_t i) {
  assert_true(json_is_integer(json_array_get(array, i)));
  return (size_t)json_integer_value(json_array_get(array, i));
}

static bool holds(JsonEvaluation reading, int literal) {
  assert_in_range(abs(literal), 1, strlen(reading.word));
  assert_true(literal > 0 || !strstr(reading.family, "monotone"));
  return (reading.word[abs(literal) - 1] == '1') == (literal > 0);
}

/* Whether all the literals of some group have this value. */
static bool some_group(JsonEvaluation reading, const json_t *groups, bool value) {
  for (size_t g = 0; g < json_array_size(groups); g++) {
    const json_t *group = json_array_get(groups, g);
    bool all = true;
    for (size_t i = 0; i < json_array_size(group); i++)
      all &= holds(reading, (int)json_integer_value(json_array_get(group, i))) == value;
    if (all) return true;
  }
  return false;
}

static bool list_label(JsonEvaluation reading, const json_t *rules) {
  for (size_t r = 0; r < json_array_size(rules); r++)
    if (holds(reading, number(json_array_get(rules, r), "literal")))
      return number(json_array_get(rules, r), "label");
  return number(reading.data, "default");
}

static bool tree_label(JsonEvaluation reading, const json_t *nodes) {
  const json_t *node = json_array_get(nodes, 0);
  while (json_object_get(node, "variable"))
    node = json_array_get(
        nodes, index_at(json_object_get(node, "next"), holds(reading, number(node, "variable"))));
  return number(node, "label");
}

static bool accepts(JsonEvaluation reading, const json_t *moves) {
  enum { MOST_STATES = 1024 };
  bool now[MOST_STATES] = {true}, accepted = false;
  assert_in_range(json_array_size(moves), 1, MOST_STATES);
  assert_int_equal(number(reading.data, "start"), 0);
  for (const char *letter = reading.word; *letter; letter++) {
    bool next[MOST_STATES] = {false};
    for (size_t q = 0; q < json_array_size(moves); q++) {
      const json_t *pair = json_array_get(moves, q),
                   *targets = json_array_get(pair, *letter == '1');
      if (!strcmp(reading.family, "dfa")) next[index_at(pair, *letter == '1')] |= now[q];
      for (size_t i = 0; i < json_array_size(targets); i++) next[index_at(targets, i)] |= now[q];
    }
    memcpy(now, next, sizeof now);
  }
  const json_t *accepting = json_object_get(reading.data, "accepting");
  for (size_t i = 0; i < json_array_size(accepting); i++) accepted |= now[index_at(accepting, i)];
  return accepted;
}

static const char *key_of(const char *family) {
  if (strstr(family, "dnf")) return "terms";
  if (strstr(family, "cnf")) return "clauses";
  if (strstr(family, "list")) return "rules";
  return strstr(family, "tree") ? "nodes" : "moves";
}

static bool label_of_word(JsonEvaluation reading, const json_t *parts) {
  if (strstr(reading.family, "dnf")) return some_group(reading, parts, true);
  if (strstr(reading.family, "cnf")) return !some_group(reading, parts, false);
  if (strstr(reading.family, "list")) return list_label(reading, parts);
  return strstr(reading.family, "tree") ? tree_label(reading, parts) : accepts(reading, parts);
}

void assert_represents(Run *run, const Representation *representation, const char *family,
                       Words words) {
  assert_non_null(representation);
  Report *report;
  assert_ok(report_new(run, &report));
  json_t *data = report_replace_data(
      report, representation_data(report, fitting_family(family), representation));
  json_t *parts = json_object_get(data, key_of(family));
  size_t size = representation->size;
  assert_true(*representation_text(report, fitting_family(family), representation));
  assert_true(json_is_array(parts));
  assert_string_equal(json_string_value(json_object_get(data, "family")), family);
  assert_int_equal(number(data, "size"), size);
  assert_int_equal(json_array_size(parts), strstr(family, "tree") ? 2 * size - 1 : size);
  for (size_t i = 0; i < words.count; i++) {
    WordText word = word_text(words.at[i].letters, words.at[i].length);
    JsonEvaluation reading = {.data = data, .family = family, .word = word.text};
    assert_int_equal(label_of_word(reading, parts), words.at[i].label);
  }
  dimsat_report_free(report);
}
