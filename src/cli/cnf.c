/* dimsat cnf */
#include "cli/lists.h"
#include "cli/options.h"
#include "cli/question.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Places in --format: the formula's two, and then those of a report, in their order. */
enum { FIRST_REPORT_FORMAT = 2 };

static size_t place_of_format(const CliCall *call, const char *format) {
  size_t place = 0;
  option_offers(option_named(call->command, "--format"), format, &place);
  return place;
}

static bool is_report_format(const CliCall *call, const char *format) {
  return place_of_format(call, format) >= FIRST_REPORT_FORMAT;
}

/* --format names the formula's format and, given once more with --decode, the answer's. The ending
 * of -o stands in for the one that goes to that file. */
static DimsatStatus read_formats(CliCall *call, DimsatCnfOptions *options) {
  const char *of_formula = NULL, *of_answer = NULL;
  for (size_t i = 0; cli_option_at(call, "--format", i); i++) {
    const char *format = cli_option_at(call, "--format", i);
    const char **chosen = is_report_format(call, format) ? &of_answer : &of_formula;
    if (*chosen && strcmp(*chosen, format) != 0)
      return cli_refuse(call, "--format %s and --format %s do not go together", *chosen, format);
    *chosen = format;
  }
  const char *implied = cli_ending_format(call);
  bool implies_report = implied && is_report_format(call, implied);
  if (cli_option(call, "--decode")) {
    if (!of_answer && implies_report) of_answer = implied;
  } else {
    if (!of_formula) of_formula = implied;
    const char *misplaced =
        of_formula && is_report_format(call, of_formula) ? of_formula : of_answer;
    if (misplaced)
      return cli_refuse(call, "--format %s is for --decode; a formula is dimacs or qdimacs",
                        misplaced);
  }
  options->quantified = of_formula && strcmp(of_formula, "qdimacs") == 0;
  if (of_answer)
    call->format = (DimsatFormat)(place_of_format(call, of_answer) - FIRST_REPORT_FORMAT);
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

static DimsatStatus write_or_decode_hunt(CliCall *call, const DimsatHunt *hunt) {
  DimsatCnfOptions options;
  const char *answer = cli_option(call, "--decode");
  TRY(read_options(call, &options));
  TRY(cli_ready(call));
  if (!answer) return dimsat_hunt_cnf_with(call->run, hunt, &options, cli_stream(call));
  DimsatReport *report;
  DimsatStatus status =
      dimsat_hunt_cnf_decode(call->run, hunt, &options, answer, &call->refuted, &report);
  return cli_report(call, status, report);
}

static DimsatStatus export_hunt(CliCall *call) {
  const char *word = cli_argument(call);
  const char *claim = cli_argument(call);
  if (!claim || strcmp(word, "hunt") != 0 || !cli_option(call, "--points"))
    return cli_refuse(call, "a hunt is written as: dimsat cnf hunt EXPR --points N");
  long points = 0;
  TRY(cli_number(call, "--points", 1, LONG_MAX, &points));
  DimsatHunt hunt = {.claim = claim, .points = (size_t)points};
  const char **maps = cli_option_values(call, "--invariant-under", &hunt.invariant_count);
  hunt.invariant_under = maps;
  DimsatStatus status = maps ? write_or_decode_hunt(call, &hunt) : DIMSAT_NO_MEMORY;
  free(maps);
  return status;
}

static DimsatStatus run(CliCall *call) {
  const char *first = cli_peek(call);
  bool says_hunt = first && strcmp(first, "hunt") == 0;
  if (says_hunt || cli_option(call, "--points")) return export_hunt(call);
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

static bool has_at_least(const DimsatMeasureProperties *measure) {
  return measure->formula == DIMSAT_AT_LEAST;
}
static bool has_at_most(const DimsatMeasureProperties *measure) {
  return measure->formula == DIMSAT_AT_MOST;
}
static bool has_formula(const DimsatMeasureProperties *measure) {
  return measure->formula != DIMSAT_NO_BOUND;
}
static bool is_quantifiable(const DimsatMeasureProperties *measure) {
  return measure->quantifiable;
}

static void print_measures(FILE *stream) {
  print_measure_list("Formulas for at least K", has_at_least, stream);
  print_measure_list("Formulas for at most K", has_at_most, stream);
  print_measure_list("Also as qdimacs", is_quantifiable, stream);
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
               "To decode, repeat the command that wrote the formula, with --decode for -o.\n"
               "dimsat cnf hunt EXPR --points N asks for a class on which EXPR is false.\n",
    .example = "dimsat cnf --family dnf -n 4 -m 2 sph --at-least 9 -o sph.cnf",
    .words = "sphere|certificate|fits|hunt",
    .takes_measure = has_formula,
    .print_measures = print_measures,
    .uses = USES_CLASS | USES_THREADS,
    .options = OPTIONS,
    .run = run};
