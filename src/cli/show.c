#include "cli/cli.h"
#include "cli/terminal.h"

/* The formats of a report come first, in their order. */
enum { ROWS = DIMSAT_LATEX + 1, SVG = ROWS + DIMSAT_YAML + 1 };

static DimsatStatus run(CliCall *call) {
  size_t format = cli_choice(call, "--format");
  const char *measure = cli_option(call, "--measure");
  if (measure && format != SVG)
    return cli_refuse(call, "--measure needs --format svg; for values, use dimsat compute");
  const DimsatClass *cls;
  TRY(cli_description(call, NULL));
  TRY(cli_ready(call));
  TRY(cli_class(call, &cls));
  if (format == SVG) {
    terminal_allow_waiting();
    return dimsat_draw(call->run, cls, measure, cli_stream(call), &call->reported);
  }
  if (format >= ROWS)
    return dimsat_class_write(call->run, cls, (DimsatClassFormat)(format - ROWS), cli_stream(call));
  DimsatReport *report;
  DimsatStatus status = dimsat_summary(call->run, cls, &report);
  call->format = (DimsatFormat)format;
  return cli_report(call, status, report);
}

const CliCommand SHOW = {
    .name = "show",
    .arguments = "CLASS",
    .summary = "summarise a class, list it or draw it",
    .details = "The formats text, json, csv and latex give a summary, rows and hypotheses give\n"
               "C and H as a matrix, yaml a class file, and svg a picture.\n",
    .example = "dimsat show --family intervals -n 4 -m 1 --measure sph -o class.svg",
    .uses = USES_CLASS | USES_THREADS | USES_ENGINE,
    .options =
        (const CliOption[]){
            {.name = "--format",
             .value = "text|json|csv|latex|rows|hypotheses|yaml|svg",
             .help = "what to write"},
            {.name = "--measure", .value = "NAME", .help = "highlight its witness in the picture"},
            {0}},
    .run = run};
