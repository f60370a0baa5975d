#include "sat/answer.h"

#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n", BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static const struct {
  const char *word;
  Solved solved;
} VERDICTS[] = {{"SATISFIABLE", SOLVED_SAT},     {"SAT", SOLVED_SAT},
                {"UNSATISFIABLE", SOLVED_UNSAT}, {"UNSAT", SOLVED_UNSAT},
                {"UNKNOWN", SOLVED_UNKNOWN},     {"INDET", SOLVED_UNKNOWN}};

typedef struct {
  Run *run;
  const char *path;
  size_t line, variables;
  bool *values;
  bool has_verdict;
  Solved solved;
  char *rest; /* of the line */
} Reader;

static const char *next_word(Reader *reader) {
  const char *word = strtok_r(NULL, BLANKS, &reader->rest);
  return word ? word : "";
}

static Status refuse(const Reader *reader, const char *word, const char *why) {
  return run_fail(reader->run, DIMSAT_INVALID, "%s:%zu: \"%.40s\" %s", reader->path, reader->line,
                  word, why);
}

static Status take_verdict(Reader *reader, const char *word, Solved solved) {
  if (reader->has_verdict && reader->solved != solved)
    return refuse(reader, word, "contradicts the verdict before it");
  reader->has_verdict = true;
  reader->solved = solved;
  return DIMSAT_OK;
}

static Status read_literals(Reader *reader, const char *word) {
  for (; *word; word = next_word(reader)) {
    char *end;
    long long literal = strtoll(word, &end, 10), most = (long long)reader->variables;
    if (*end) return refuse(reader, word, "is neither a verdict nor a literal");
    if (literal < -most || literal > most)
      return refuse(reader, word, "is no literal of this formula");
    reader->values[llabs(literal)] = literal > 0;
  }
  return DIMSAT_OK;
}

static Status read_line(Reader *reader, char *line) {
  size_t mark = sizeof BYTE_ORDER_MARK - 1;
  const char *word =
      strtok_r(strncmp(line, BYTE_ORDER_MARK, mark) ? line : line + mark, BLANKS, &reader->rest);
  if (!word || *word == 'c') return DIMSAT_OK;
  if (!strcmp(word, "v") || !strcmp(word, "V")) return read_literals(reader, next_word(reader));
  if (!strcmp(word, "s")) word = next_word(reader);
  if (!strcmp(word, "cnf")) {
    word = next_word(reader);
    Solved solved = !strcmp(word, "1") ? SOLVED_SAT : SOLVED_UNKNOWN;
    return take_verdict(reader, word, !strcmp(word, "0") ? SOLVED_UNSAT : solved);
  }
  for (size_t i = 0; i < LENGTH(VERDICTS); i++)
    if (!strcmp(word, VERDICTS[i].word)) return take_verdict(reader, word, VERDICTS[i].solved);
  return read_literals(reader, word);
}

static Status read_stream(Reader *reader, FILE *stream) {
  char *line = NULL;
  size_t capacity = 0;
  Status status = DIMSAT_OK;
  while (!status && getline(&line, &capacity, stream) >= 0) {
    if (++reader->line % 1024 == 0) status = run_poll(reader->run);
    char *rest;
    for (char *part = strtok_r(line, "\r", &rest); part && !status;
         part = strtok_r(NULL, "\r", &rest))
      status = read_line(reader, part);
  }
  if (!status && !feof(stream)) status = run_io_fail(reader->run, "read", reader->path);
  free(line);
  return status;
}

Status answer_read(Run *run, const char *path, size_t variables, bool *values, Solved *solved) {
  FILE *stream = strcmp(path, "-") ? fopen(path, "r") : stdin;
  if (!stream) return run_io_fail(run, "open", path);
  Reader reader = {.run = run, .path = path, .variables = variables, .values = values};
  Status status = read_stream(&reader, stream);
  if (stream != stdin) fclose(stream);
  *solved = reader.solved;
  if (status || reader.has_verdict) return status;
  return run_fail(run, DIMSAT_INVALID, "%s: no verdict, such as \"s SATISFIABLE\"", path);
}
