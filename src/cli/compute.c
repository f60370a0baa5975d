#include "cli/classes.h"

#include <stdlib.h>
#include <string.h>

static DimsatStatus read_range(CliCall *call, const char *name, DimsatRange *out) {
  const char *text = cli_option(call, name), *dots = text ? strstr(text, "..") : NULL;
  if (!text || !text[strspn(text, "0123456789")]) return DIMSAT_OK;
  char *middle, *end;
  if (dots) *out = (DimsatRange){true, strtol(text, &middle, 10), strtol(dots + 2, &end, 10)};
  if (!dots || middle == text || middle != dots || end == dots + 2 || *end)
    return cli_refuse(call, "%s takes a number or a range such as 3..5, not \"%s\"", name, text);
  return DIMSAT_OK;
}

static DimsatStatus describe(CliCall *call, const DimsatComputation *asked) {
  TRY(describe_without_sizes(call));
  if (!asked->n.varies) TRY(override_class(call, "-n"));
  if (!asked->m.varies) TRY(override_class(call, "-m"));
  if (!asked->M.varies) TRY(override_class(call, "-M"));
  return cli_ready(call);
}

static DimsatStatus run(CliCall *call) {
  DimsatComputation asked = {
      .measures = cli_option(call, "--measure"), .shard = call->shard, .proof = call->proof};
  TRY(read_range(call, "-n", &asked.n));
  TRY(read_range(call, "-m", &asked.m));
  TRY(read_range(call, "-M", &asked.M));
  DimsatStatus read = describe(call, &asked);
  if (read && !stopped_early(read)) return read;
  DimsatReport *report;
  DimsatStatus status = dimsat_compute(call->run, read ? NULL : call->description, &asked, &report);
  return cli_report(call, status ? status : read, report);
}

const CliCommand COMPUTE = {
    .name = "compute",
    .arguments = "CLASS",
    .summary = "compute measures of a class, each with a witness",
    .details = "A range, such as -n 3..5 -m 1..2, gives a table, with --time for each cell.\n",
    .example = "dimsat compute --family dnf -n 3..4 -m 1..2 --measure sph,vc",
    .uses = USES_CLASS | USES_FORMAT | USES_THREADS | USES_ENGINE | USES_PROOF | USES_SHARD,
    .options = (const CliOption[]){{.name = "--measure",
                                    .value = "a,b",
                                    .help = "these measures, or all (default: cdim,sdim,sph)"},
                                   {0}},
    .run = run};
