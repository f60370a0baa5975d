/* dimsat compute */
#include "cli/classes.h"
#include "cli/lists.h"

#include <stdlib.h>
#include <string.h>

/* Leaves `out` as it is for a single number, which is the class's own option. */
static DimsatStatus read_range(CliCall *call, const char *name, DimsatRange *out) {
  const char *text = cli_option(call, name);
  if (!text || strspn(text, "0123456789") == strlen(text)) return DIMSAT_OK;
  char *dots;
  long first = strtol(text, &dots, 10);
  if (dots != text && strncmp(dots, "..", 2) == 0) {
    char *end;
    long last = strtol(dots + 2, &end, 10);
    *out = (DimsatRange){.varies = true, .first = first, .last = last};
    if (end != dots + 2 && !*end) return DIMSAT_OK;
  }
  return cli_refuse(call, "%s takes a number or a range such as 3..5, not \"%s\"", name, text);
}

static DimsatStatus describe(CliCall *call, const DimsatComputation *asked) {
  TRY(describe_without_sizes(call));
  if (!asked->n.varies) TRY(override_class(call, "-n"));
  if (!asked->m.varies) TRY(override_class(call, "-m"));
  if (!asked->M.varies) TRY(override_class(call, "-M"));
  TRY(override_encoding(call));
  return cli_ready(call);
}

static DimsatStatus run(CliCall *call) {
  DimsatComputation asked = {.measures = cli_option(call, "--measure"),
                             .shard = call->shard,
                             .proof = call->proof,
                             .no_witness_text = call->format != DIMSAT_TEXT,
                             .no_witness_json = call->format != DIMSAT_JSON};
  TRY(read_range(call, "-n", &asked.n));
  TRY(read_range(call, "-m", &asked.m));
  TRY(read_range(call, "-M", &asked.M));
  DimsatStatus described = describe(call, &asked);
  if (described && !stopped_early(described)) return described;
  DimsatReport *report;
  DimsatDescription *description = described ? NULL : call->description;
  DimsatStatus status = dimsat_compute(call->run, description, &asked, &report);
  return cli_report(call, status ? status : described, report);
}

static bool is_default(const DimsatMeasureProperties *measure) { return measure->by_default; }
static bool has_proofs(const DimsatMeasureProperties *measure) { return measure->has_proofs; }
static bool is_shardable(const DimsatMeasureProperties *measure) { return measure->shardable; }

static void print_measures(FILE *stream) {
  fputs("Measure groups: all", stream);
  for (size_t i = 0; measure_group_name(i); i++) fprintf(stream, " %s", measure_group_name(i));
  fputc('\n', stream);
  print_measure_list("By default", is_default, stream);
  print_measure_list("With proofs", has_proofs, stream);
  print_measure_list("With shards", is_shardable, stream);
}

static const CliOption OPTIONS[] = {
    {.name = "--measure", .value = "a,b", .help = "these measures, or groups of them"},
    ENCODING_OPTION,
    {.name = "--stats", .help = "show the steps by which each interval closed"},
    {0}};

const CliCommand COMPUTE = {
    .name = "compute",
    .arguments = "CLASS",
    .summary = "compute measures of a class, each with a witness",
    .details = "A range, such as -n 3..5 -m 1..2, gives a table, with --time for each cell.\n",
    .print_measures = print_measures,
    .example = "dimsat compute --family dnf -n 3..4 -m 1..2 --measure sph,vc",
    .uses = USES_CLASS | USES_FORMAT | USES_THREADS | USES_ENGINE | USES_PROOF | USES_SHARD,
    .options = OPTIONS,
    .run = run};
