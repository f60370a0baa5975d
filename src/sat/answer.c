/* Each line is a comment, a verdict or literals, whichever solver wrote it. */
#include "sat/answer.h"

#include "base/files.h"
#include "base/pace.h"
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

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
  bool gave_up; /* a comment says so, which is all that CaDiCaL writes when it is out of time */
  Solved solved;
  char *rest; /* of the line */
} AnswerReader;

static const char *next_word(AnswerReader *reader) {
  const char *word = strtok_r(NULL, BLANKS, &reader->rest);
  return word ? word : "";
}

static Status refuse(const AnswerReader *reader, const char *word, const char *why) {
  return run_fail(reader->run, DIMSAT_INVALID, "%s:%zu: \"%.40s\" %s", reader->path, reader->line,
                  word, why);
}

static Status take_verdict(AnswerReader *reader, const char *word, Solved solved) {
  if (reader->has_verdict && reader->solved != solved)
    return refuse(reader, word, "contradicts the verdict before it");
  reader->has_verdict = true;
  reader->solved = solved;
  return DIMSAT_OK;
}

static Status read_literals(AnswerReader *reader, const char *word) {
  for (; *word; word = next_word(reader)) {
    char *end;
    long long literal = strtoll(word, &end, 10);
    long long most = (long long)reader->variables;
    if (*end) return refuse(reader, word, "is neither a verdict nor a literal");
    if (literal < -most || literal > most)
      return refuse(reader, word, "is no literal of this formula");
    reader->values[llabs(literal)] = literal > 0;
  }
  return DIMSAT_OK;
}

/* "s cnf 1 ..." is true, "s cnf 0 ..." false, and "s cnf -1 ..." unknown. */
static Status read_quantified_verdict(AnswerReader *reader) {
  const char *word = next_word(reader);
  if (strcmp(word, "1") == 0) return take_verdict(reader, word, SOLVED_SAT);
  if (strcmp(word, "0") == 0) return take_verdict(reader, word, SOLVED_UNSAT);
  return take_verdict(reader, word, SOLVED_UNKNOWN);
}

static Status read_line(AnswerReader *reader, char *line) {
  size_t mark_length = sizeof BYTE_ORDER_MARK - 1;
  if (strncmp(line, BYTE_ORDER_MARK, mark_length) == 0) line += mark_length;
  const char *word = strtok_r(line, BLANKS, &reader->rest);
  if (!word) return DIMSAT_OK;
  if (*word == 'c') {
    reader->gave_up |= strcmp(next_word(reader), "UNKNOWN") == 0;
    return DIMSAT_OK;
  }
  if (strcmp(word, "v") == 0 || strcmp(word, "V") == 0)
    return read_literals(reader, next_word(reader));
  if (strcmp(word, "s") == 0) word = next_word(reader);
  if (strcmp(word, "cnf") == 0) return read_quantified_verdict(reader);
  for (size_t i = 0; i < LENGTH(VERDICTS); i++)
    if (strcmp(word, VERDICTS[i].word) == 0) return take_verdict(reader, word, VERDICTS[i].solved);
  return read_literals(reader, word);
}

/* A carriage return ends a line too. */
static Status read_lines(AnswerReader *reader, char *text) {
  char *rest;
  for (char *line = strtok_r(text, "\r", &rest); line; line = strtok_r(NULL, "\r", &rest))
    TRY(read_line(reader, line));
  return DIMSAT_OK;
}

static Status read_stream(AnswerReader *reader, FILE *stream) {
  char *text = NULL;
  size_t capacity = 0;
  Pace pace = {0};
  Status status = DIMSAT_OK;
  while (!status) {
    ssize_t length = getline(&text, &capacity, stream);
    if (length < 0) break;
    reader->line++;
    status = pace_spend(&pace, reader->run, (size_t)length);
    if (!status) status = read_lines(reader, text);
  }
  if (!status && !feof(stream)) status = run_io_fail(reader->run, "read", reader->path);
  free(text);
  return status;
}

Status answer_read(Run *run, const char *path, size_t variables, bool *values, Solved *solved) {
  FILE *stream;
  TRY(file_open_input(run, path, &stream));
  AnswerReader reader = {.run = run, .path = path, .variables = variables, .values = values};
  Status status = read_stream(&reader, stream);
  file_close_input(stream);
  *solved = reader.solved;
  if (status || reader.has_verdict || reader.gave_up) return status;
  return run_fail(run, DIMSAT_INVALID, "%s: no verdict, such as \"s SATISFIABLE\"", path);
}
