/* dimsat show */
#include "cli/cli.h"
#include "cli/terminal.h"

/* Places in --format: those of a report and those of a class, each in their order, and then svg. */
enum { FIRST_CLASS_FORMAT = DIMSAT_LATEX + 1, SVG = FIRST_CLASS_FORMAT + DIMSAT_YAML + 1 };

/* The options of a class apply to the first alone. */
static DimsatStatus compare(CliCall *call, size_t format) {
  const char *path = cli_argument(call);
  if (format >= FIRST_CLASS_FORMAT)
    return cli_refuse(call, "two classes are compared as text, json, csv or latex");
  const DimsatClass *first;
  TRY(cli_ready(call));
  TRY(cli_class(call, &first));
  DimsatDescription *description = NULL;
  DimsatClass *second = NULL;
  DimsatReport *report = NULL;
  DimsatStatus status = dimsat_read(call->run, path, &description);
  if (!status) status = dimsat_list(description, &second);
  if (!status) status = dimsat_compare(call->run, first, second, &report);
  dimsat_class_free(second);
  dimsat_description_free(description);
  call->format = (DimsatFormat)format;
  return cli_report(call, status, report);
}

static DimsatStatus run(CliCall *call) {
  size_t format = cli_format(call);
  const char *measure = cli_option(call, "--measure");
  if (measure && format != SVG)
    return cli_refuse(call, "--measure needs --format svg; for values, use dimsat compute");
  const DimsatClass *cls;
  TRY(cli_description(call, NULL));
  if (cli_peek(call)) return compare(call, format);
  TRY(cli_ready(call));
  TRY(cli_class(call, &cls));
  if (format == SVG) {
    terminal_allow_waiting();
    return dimsat_draw(call->run, cls, measure, cli_stream(call), &call->reported);
  }
  if (format >= FIRST_CLASS_FORMAT) {
    DimsatClassFormat listing = (DimsatClassFormat)(format - FIRST_CLASS_FORMAT);
    return dimsat_class_write(call->run, cls, listing, cli_stream(call));
  }
  DimsatReport *report;
  DimsatStatus status = dimsat_summary(call->run, cls, &report);
  call->format = (DimsatFormat)format;
  return cli_report(call, status, report);
}

static const CliOption OPTIONS[] = {
    {.name = "--format",
     .value = "text|json|csv|latex|rows|hypotheses|yaml|svg",
     .help = "what to write"},
    {.name = "--measure", .value = "NAME", .help = "highlight its witness in the picture"},
    {0}};

const CliCommand SHOW = {
    .name = "show",
    .arguments = "CLASS [FILE]",
    .summary = "summarise a class, list it or draw it",
    .details = "The formats text, json, csv and latex give a summary, rows and hypotheses give\n"
               "C and H as a matrix, yaml a class file, and svg a picture. With a second class\n"
               "in FILE, it says whether the two are isomorphic, and by which map.\n",
    .example = "dimsat show --family intervals -n 4 -m 1 --measure sph -o class.svg",
    .uses = USES_CLASS | USES_THREADS | USES_ENGINE,
    .options = OPTIONS,
    .run = run};
