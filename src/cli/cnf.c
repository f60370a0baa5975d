#include "cli/question.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* --format names the formula's format and, given once more with --decode, the answer's. */
static DimsatStatus read_formats(CliCall *call, DimsatCnfOptions *options) {
  static const char *const REPORTS[] = {"text", "json", "csv", "latex"};
  const char *format;
  for (size_t i = 0; (format = cli_option_at(call, "--format", i)); i++) {
    options->quantified |= !strcmp(format, "qdimacs");
    for (DimsatFormat report = DIMSAT_TEXT; report <= DIMSAT_LATEX; report++) {
      if (strcmp(format, REPORTS[report]) != 0) continue;
      if (!cli_option(call, "--decode"))
        return cli_refuse(call, "--format %s is for --decode; a formula is dimacs or qdimacs",
                          format);
      call->format = report;
    }
  }
  return DIMSAT_OK;
}

static DimsatStatus read_options(CliCall *call, DimsatCnfOptions *options) {
  long seed = -1;
  TRY(cli_number(call, "--shuffle", 0, LONG_MAX, &seed));
  *options = (DimsatCnfOptions){.break_symmetry = cli_option(call, "--break-symmetry"),
                                .shuffle = seed >= 0,
                                .seed = (uint64_t)seed};
  return read_formats(call, options);
}

static DimsatStatus export_hunt(CliCall *call) {
  const char *word = cli_argument(call), *claim = cli_argument(call);
  if (!claim || strcmp(word, "hunt") != 0 || !cli_option(call, "--points"))
    return cli_refuse(call, "a hunt is written as: dimsat cnf hunt EXPR --points N");
  long points = 0;
  TRY(cli_number(call, "--points", 1, LONG_MAX, &points));
  DimsatHunt hunt = {.claim = claim, .points = (size_t)points};
  const char **maps = cli_option_values(call, "--invariant-under", &hunt.invariant_count);
  hunt.invariant_under = maps;
  DimsatStatus status = maps ? cli_ready(call) : DIMSAT_NO_MEMORY;
  if (!status) status = dimsat_hunt_cnf(call->run, &hunt, cli_stream(call));
  free(maps);
  return status;
}

static DimsatStatus run(CliCall *call) {
  const char *first = cli_peek(call);
  if (cli_option(call, "--points") || (first && !strcmp(first, "hunt"))) return export_hunt(call);
  DimsatQuestion question;
  DimsatCnfOptions options;
  const char *answer = cli_option(call, "--decode");
  TRY(read_options(call, &options));
  TRY(cli_question(call, &question));
  TRY(cli_ready(call));
  if (!answer) return dimsat_cnf_write(call->description, &question, &options, cli_stream(call));
  DimsatReport *report;
  DimsatStatus status = dimsat_cnf_decode(call->description, &question, &options, answer, &report);
  return cli_report(call, status, report);
}

static const CliOption OPTIONS[] = {
    QUESTION_OPTIONS,
    {.name = "--format",
     .value = "dimacs|qdimacs|text|json|csv|latex",
     .help = "of the formula, or of what --decode prints",
     .repeats = true},
    {.name = "--break-symmetry", .help = "add clauses against symmetric solutions"},
    {.name = "--shuffle", .value = "SEED", .help = "rename variables and reorder clauses"},
    {.name = "--decode", .value = "FILE", .help = "turn a solver's output into a checked witness"},
    {.name = "--points", .value = "N", .help = "for hunt: the points of the unknown class"},
    {.name = "--invariant-under",
     .value = "MAP",
     .help = "for hunt: a map that keeps that class",
     .repeats = true},
    {0}};

const CliCommand CNF = {
    .name = "cnf",
    .arguments = "CLASS QUESTION",
    .summary = "write a formula that is satisfiable exactly when the answer is yes",
    .details = "The questions are those of dimsat ask that have a yes or no for an answer.\n"
               "To decode, repeat the command that wrote the formula, with --decode FILE in\n"
               "place of -o. cdim and sdim can also be written with --format qdimacs.\n"
               "dimsat cnf hunt EXPR --points N asks for a class on which EXPR is false.\n",
    .example = "dimsat cnf --family dnf -n 4 -m 2 sph --at-least 9 -o sph.cnf",
    .words = "sphere|certificate|fits|cdim|sdim|sph|vc|star|nctd|hunt",
    .uses = USES_CLASS | USES_THREADS,
    .options = OPTIONS,
    .run = run};
