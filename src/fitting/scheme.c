#include "fitting/scheme.h"

#include <stdlib.h>

static const Scheme SCHEMES[] = {
    {.family = "dnf", .kind = &TERMS},
    {.family = "cnf", .kind = &TERMS, .negated = true},
    {.family = "monotone-dnf", .kind = &TERMS, .monotone = true},
    {.family = "decision-list", .kind = &LISTS},
    {.family = "monotone-decision-list", .kind = &LISTS, .monotone = true},
    {.family = "decision-tree", .kind = &TREES},
    {.family = "dfa", .kind = &DFAS},
    {.family = "nfa", .kind = &NFAS},
};

const Scheme *symbolic_scheme(const char *family) {
  for (size_t i = 0; i < LENGTH(SCHEMES); i++)
    if (!strcmp(SCHEMES[i].family, family)) return &SCHEMES[i];
  return NULL;
}

bool symbolic_takes_any_length(const Scheme *scheme) { return scheme && scheme->kind->any_length; }

const char *symbolic_family(size_t index) {
  return index < LENGTH(SCHEMES) ? SCHEMES[index].family : NULL;
}

Status task_new(Arena *arena, const Scheme *scheme, Words words, size_t m, Task *out) {
  *out = (Task){.scheme = scheme, .limit = m};
  if (m < scheme->kind->least)
    return run_fail(arena->run, DIMSAT_INVALID, "no %s has size 0, so m must be at least 1",
                    scheme->family);
  if (!scheme->kind->any_length && !words_have_one_length(words))
    return run_fail(arena->run, DIMSAT_INVALID,
                    "the words of a %s must all have one length, of at least 1", scheme->family);
  return words_copy(arena, words, scheme->negated, &out->words);
}

Status words_copy(Arena *arena, Words words, bool negated, Words *out) {
  *out = (Words){NEW(arena, Labelled, words.count), words.count, words.length};
  if (!out->at) return DIMSAT_NO_MEMORY;
  for (size_t i = 0; i < words.count; i++)
    out->at[i] = (Labelled){.letters = words.at[i].letters,
                            .length = words.at[i].length,
                            .label = words.at[i].label != negated};
  return DIMSAT_OK;
}

void words_split(Words words, size_t variable, Words parts[2]) {
  size_t zeros = 0;
  for (size_t w = 0; w < words.count; w++) {
    Labelled word = words.at[w];
    if (variable == BY_LABEL ? word.label : letter_at(word.letters, variable)) continue;
    words.at[w] = words.at[zeros];
    words.at[zeros++] = word;
  }
  parts[0] = (Words){words.at, zeros, words.length};
  parts[1] = (Words){words.at + zeros, words.count - zeros, words.length};
}

Status words_by_literal(Arena *arena, Words words, Rows *out) {
  TRY(rows_new(arena, words.count, 2 * words.length, out));
  for (size_t w = 0; w < words.count; w++)
    for (size_t i = 0; i < words.length; i++)
      bit_set(rows_at(out, 2 * i + letter_at(words.at[w].letters, i)), w);
  return DIMSAT_OK;
}

Status scheme_greedy(Arena *arena, Task task, Form *out) {
  Arena scratch = arena_open(arena->run);
  out->size = out->terms.count = out->nodes.count = out->moves.count = 0;
  Status status = task.scheme->kind->greedy(&scratch, task, arena, out);
  arena_close(&scratch);
  return status;
}

json_t *writer_put(Writer *writer, json_t *object, const char *key, json_t *value) {
  if (json_object_set_new(object, key, value)) writer->failed = true;
  return writer->failed ? NULL : value;
}

json_t *writer_append(Writer *writer, json_t *array, json_t *value) {
  if (json_array_append_new(array, value)) writer->failed = true;
  return writer->failed ? NULL : value;
}

json_t *writer_literal(Writer *writer, size_t variable, bool value) {
  json_int_t number = (json_int_t)variable + 1;
  fprintf(writer->text, "%sx%zu", value ? "" : "not ", variable + 1);
  return json_integer(value ? number : -number);
}

static Status check(Run *run, Task task, const Form *form, Status blame) {
  if (form->size > task.limit)
    return run_fail(run, blame, "the %s has size %zu, over the bound of %zu", task.scheme->family,
                    form->size, task.limit);
  for (size_t i = 0; i < task.words.count; i++)
    if (!task_agrees(task, form, i))
      return run_fail(run, blame, "the %s gives the word %s the wrong label", task.scheme->family,
                      word_shown(task.words.at[i]).text);
  return DIMSAT_OK;
}

static void release_json(void *data) { json_decref(data); }

Status scheme_present(Arena *arena, Task task, const Form *form, Status blame,
                      Representation *out) {
  TRY(check(arena->run, task, form, blame));
  Writer writer = {.data = json_object(), .negated = task.scheme->negated};
  TRY(arena_defer(arena, release_json, writer.data));
  writer_put(&writer, writer.data, "family", json_string(task.scheme->family));
  writer_put(&writer, writer.data, "size", json_integer((json_int_t)form->size));
  char *text = NULL;
  size_t bytes;
  writer.text = open_memstream(&text, &bytes);
  if (!writer.text) return run_no_memory(arena->run);
  task.scheme->kind->write(&writer, form);
  writer.failed |= ferror(writer.text) != 0;
  writer.failed |= fclose(writer.text) != 0;
  TRY(arena_defer(arena, free, text));
  if (writer.failed) return run_no_memory(arena->run);
  *out = (Representation){form->size, text, writer.data};
  return DIMSAT_OK;
}
