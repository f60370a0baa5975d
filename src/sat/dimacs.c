/* A formula is written twice: once to count it and collect the header, and once for the clauses. */
#include "sat/dimacs.h"

#include "base/random.h"
#include "sat/answer.h"
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

enum {
  BUFFER_BYTES = 1 << 16, /* so that the cost of a call to fwrite is lost among the bytes */
  LONGEST_LITERAL = 12    /* a sign, ten digits and a space */
};

typedef struct {
  Block block;
  const char *meaning;
} BlockLegend;

typedef struct {
  Arena *arena;
  const Export *export;
  VECTOR(BlockLegend) legends;
  size_t variables, clauses, empty_clauses;
  Literal spare;  /* stands in for "false" where the strict formats allow no empty clause, or 0 */
  Literal *names; /* by variable: its literal in the file; NULL unless shuffled */
  Random random;

  FILE *stream;
  char *buffer;
  size_t used;
  VECTOR(Literal) held; /* the clauses to be shuffled, each ended by 0 */
  VECTOR(size_t) starts;
} DimacsFile;

static Status write_through(DimacsFile *file, Sink sink, Cnf *cnf) {
  *cnf = cnf_open(file->arena, sink);
  TRY(file->export->write(file->export->context, cnf));
  return cnf->status;
}

/* ---- The first pass */

static Status count_clause(void *target, const Literal *literals, size_t count) {
  (void)literals;
  ((DimacsFile *)target)->empty_clauses += !count;
  return DIMSAT_OK;
}

static Status keep_legend(void *target, Block block, const char *meaning) {
  DimacsFile *file = target;
  return block.count ? PUSH(file->arena, file->legends, (BlockLegend){block, meaning}) : DIMSAT_OK;
}

/* A variable stays in its quantifier block. */
static Status draw_names(DimacsFile *file) {
  Prefix prefix = file->export->prefix ? *file->export->prefix : (Prefix){0};
  size_t ends[] = {0, prefix.outer, prefix.outer + prefix.universal, file->variables};
  size_t *order = NEW(file->arena, size_t, file->variables);
  file->names = NEW(file->arena, Literal, file->variables + 1);
  if (!order || !file->names) return DIMSAT_NO_MEMORY;
  file->random.state = file->export->seed;
  for (size_t level = 0; level + 1 < LENGTH(ends); level++) {
    size_t before = ends[level];
    size_t count = ends[level + 1] - before;
    random_order(&file->random, order, count);
    for (size_t i = 0; i < count; i++)
      file->names[before + i + 1] =
          literal_if((Literal)(before + order[i] + 1), random_word(&file->random) & 1);
  }
  return DIMSAT_OK;
}

static Status survey(DimacsFile *file) {
  Cnf cnf;
  TRY(write_through(file, (Sink){.clause = count_clause, .block = keep_legend, .target = file},
                    &cnf));
  file->variables = cnf.variables;
  file->clauses = cnf.clauses;
  if (file->empty_clauses || !cnf.clauses) {
    file->variables++;
    file->spare = (Literal)file->variables;
    file->clauses++;
  }
  return file->export->shuffle ? draw_names(file) : DIMSAT_OK;
}

/* ---- Writing */

/* A comment never starts with "--", which CaDiCaL reads as an option. */
static void write_comments(FILE *stream, const char *text) {
  while (text && *text) {
    fputs(text[strspn(text, " ")] == '-' ? "c : " : "c ", stream);
    for (; *text && *text != '\n'; text++)
      fputc(iscntrl((unsigned char)*text) ? '?' : *text, stream);
    fputc('\n', stream);
    text += *text == '\n';
  }
}

static void write_legend(FILE *stream, BlockLegend legend) {
  Block block = legend.block;
  if (block.columns > 1)
    fprintf(stream, "c variable %d + %zu i + j, for i < %zu and j < %zu: %s\n", block.first,
            block.columns, block.count / block.columns, block.columns, legend.meaning);
  else
    fprintf(stream, "c variable %d + i, for i < %zu: %s\n", block.first, block.count,
            legend.meaning);
}

static void write_quantifier(FILE *stream, char kind, size_t before, size_t last) {
  if (before == last) return;
  fputc(kind, stream);
  for (size_t variable = before + 1; variable <= last; variable++)
    fprintf(stream, " %zu", variable);
  fputs(" 0\n", stream);
}

static void write_header(const DimacsFile *file) {
  FILE *stream = file->stream;
  write_comments(stream, file->export->header);
  if (file->names)
    fprintf(stream, "c shuffled with seed %llu; the numbers below are those before shuffling\n",
            (unsigned long long)file->export->seed);
  for (size_t i = 0; i < file->legends.count; i++) write_legend(stream, file->legends.at[i]);
  fputs("c any other variable is auxiliary\n", stream);
  if (file->export->queries)
    fputs("p inccnf\n", stream);
  else
    fprintf(stream, "p cnf %zu %zu\n", file->variables, file->clauses);
  const Prefix *prefix = file->export->prefix;
  if (!prefix) return;
  /* Two blocks of one kind may not follow each other. */
  size_t outer = prefix->universal ? prefix->outer : 0;
  size_t inner = outer + prefix->universal;
  write_quantifier(stream, 'e', 0, outer);
  write_quantifier(stream, 'a', outer, inner);
  write_quantifier(stream, 'e', inner, file->variables);
}

static Status fail_to_write(const DimacsFile *file) {
  return run_fail(file->arena->run, DIMSAT_IO, "cannot write the formula: %s", strerror(errno));
}

static Status flush(DimacsFile *file) {
  size_t used = file->used;
  file->used = 0;
  if (fwrite(file->buffer, 1, used, file->stream) == used) return DIMSAT_OK;
  return fail_to_write(file);
}

/* Several times as fast as fprintf, which would be the whole cost of an export. */
INLINE Status put_literal(DimacsFile *file, Literal literal) {
  if (file->used > BUFFER_BYTES - LONGEST_LITERAL) TRY(flush(file));
  char *text = file->buffer + file->used;
  if (literal < 0) *text++ = '-';
  unsigned variable = (unsigned)abs(literal);
  size_t digits = 1;
  for (uint64_t power = 10; power <= variable; power *= 10) digits++;
  for (size_t place = digits; place > 0; place--) {
    text[place - 1] = (char)('0' + variable % 10);
    variable /= 10;
  }
  text[digits] = literal ? ' ' : '\n';
  file->used = (size_t)(text + digits + 1 - file->buffer);
  return DIMSAT_OK;
}

/* Renames the literals, and shuffles them as they come (Fisher and Yates, inside out). */
static Status hold_clause(DimacsFile *file, const Literal *literals, size_t count) {
  TRY(PUSH(file->arena, file->starts, file->held.count));
  TRY(RESERVE(file->arena, file->held, file->held.count + count + 1));
  Literal *clause = file->held.at + file->held.count;
  for (size_t i = 0; i < count; i++) {
    size_t j = random_below(&file->random, i + 1);
    clause[i] = j < i ? clause[j] : 0;
    clause[j] = literal_if(file->names[abs(literals[i])], literals[i] > 0);
  }
  clause[count] = 0;
  file->held.count += count + 1;
  return DIMSAT_OK;
}

static Status write_clause(void *target, const Literal *literals, size_t count) {
  DimacsFile *file = target;
  if (!count) {
    literals = &file->spare;
    count = 1;
  }
  if (file->names) return hold_clause(file, literals, count);
  for (size_t i = 0; i < count; i++) TRY(put_literal(file, literals[i]));
  return put_literal(file, 0);
}

static Status write_held(DimacsFile *file) {
  Pace pace = {0};
  for (size_t left = file->starts.count; left; left--) {
    size_t *drawn = &file->starts.at[random_below(&file->random, left)];
    const Literal *clause = file->held.at + *drawn;
    *drawn = file->starts.at[left - 1];
    size_t length = 0;
    for (; clause[length]; length++) TRY(put_literal(file, clause[length]));
    TRY(put_literal(file, 0));
    TRY(pace_spend(&pace, file->arena->run, length));
  }
  return DIMSAT_OK;
}

static void write_queries(const DimacsFile *file) {
  const Block *queries = file->export->queries;
  for (size_t i = 0; queries && i < queries->count; i++) {
    Literal asked = block_at(*queries, i);
    fprintf(file->stream, "a %d 0\n", file->names ? file->names[asked] : asked);
  }
}

static Status write_file(DimacsFile *file) {
  file->buffer = NEW(file->arena, char, BUFFER_BYTES);
  if (!file->buffer) return DIMSAT_NO_MEMORY;
  TRY(survey(file));
  write_header(file);
  Cnf cnf;
  TRY(write_through(file, (Sink){.clause = write_clause, .target = file}, &cnf));
  if (file->spare) TRY(write_clause(file, &(Literal){-file->spare}, 1));
  TRY(write_held(file));
  TRY(flush(file));
  write_queries(file);
  return ferror(file->stream) ? fail_to_write(file) : DIMSAT_OK;
}

Status dimacs_write(Run *run, const Export *export, FILE *stream) {
  Arena arena = arena_open(run);
  DimacsFile file = {.arena = &arena, .export = export, .stream = stream};
  Status status = write_file(&file);
  arena_close(&arena);
  return status;
}

/* ---- Reading an answer */

typedef struct {
  Run *run;
  const char *path;
  Model model;
  size_t clauses;
} ModelCheck;

static Status check_clause(void *target, const Literal *literals, size_t count) {
  ModelCheck *check = target;
  check->clauses++;
  for (size_t i = 0; i < count; i++)
    if (model_holds(check->model, literals[i])) return DIMSAT_OK;
  return run_fail(check->run, DIMSAT_INVALID,
                  "%s: this is no model of the formula (clause %zu is false); give the same class, "
                  "question and options as for the export",
                  check->path, check->clauses);
}

Status dimacs_read_answer(Arena *arena, const Export *export, const char *path, Solved *solved,
                          Model *model) {
  DimacsFile file = {.arena = arena, .export = export};
  TRY(survey(&file));
  bool *read = NEW(arena, bool, file.variables + 1);
  bool *values = NEW(arena, bool, file.variables + 1);
  if (!read || !values) return DIMSAT_NO_MEMORY;
  TRY(answer_read(arena->run, path, file.variables, read, solved));
  for (Literal v = 1; (size_t)v <= file.variables; v++)
    values[v] = model_holds((Model){read, file.variables}, file.names ? file.names[v] : v);
  *model = (Model){values, file.variables};
  if (*solved != SOLVED_SAT || export->prefix) return DIMSAT_OK;
  ModelCheck check = {.run = arena->run, .path = path, .model = *model};
  Cnf cnf;
  return write_through(&file, (Sink){.clause = check_clause, .target = &check}, &cnf);
}
