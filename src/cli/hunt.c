#include "cli/cli.h"

#include <limits.h>
#include <stdlib.h>

static DimsatStatus hunt(CliCall *call, DimsatHunt asked) {
  long points = 0, seed = 1;
  asked.claim = cli_argument(call);
  if (!asked.claim) return cli_refuse(call, "give the claim to test, such as 'rtd <= vc'");
  TRY(cli_number(call, "--points", 1, LONG_MAX, &points));
  TRY(cli_number(call, "--seed", 0, LONG_MAX, &seed));
  asked.points = (size_t)points;
  asked.seed = (uint64_t)seed;
  asked.pairs = cli_option(call, "--pairs");
  TRY(cli_ready(call));
  if (!points) return cli_refuse(call, "give --points N, the most points that a class may have");
  DimsatReport *report;
  DimsatStatus status = dimsat_hunt(call->run, &asked, &call->refuted, &report);
  return cli_report(call, status, report);
}

static DimsatStatus run(CliCall *call) {
  size_t count;
  const char **maps = cli_option_values(call, "--invariant-under", &count);
  DimsatHunt asked = {.invariant_under = maps, .invariant_count = count, .shard = call->shard};
  DimsatStatus status = maps ? hunt(call, asked) : DIMSAT_NO_MEMORY;
  free(maps);
  return status;
}

const CliCommand HUNT = {
    .name = "hunt",
    .arguments = "EXPR",
    .summary = "look for a class on which a claim is false",
    .details = "Up to 5 points (4 with --pairs) it tries every class. Beyond that it solves for\n"
               "the class if the claim is about vc, td_min, rtd and targets, and otherwise it\n"
               "searches locally, for a minute unless --time is given. A counterexample is\n"
               "printed as a class file. Exit code 0 means that the scope holds none.\n"
               "MAP is rotation, complement, cycles such as '(0 1)(2 3)', or images: 1,2,0.\n",
    .example = "dimsat hunt 'rtd <= vc' --points 5",
    .uses = USES_FORMAT | USES_THREADS | USES_ENGINE | USES_SHARD,
    .options =
        (const CliOption[]){
            {.name = "--points", .value = "N", .help = "the most points that a class may have"},
            {.name = "--pairs", .help = "let H range over the supersets of C"},
            {.name = "--invariant-under",
             .value = "MAP",
             .help = "only classes on N points that this map keeps",
             .repeats = true},
            {.name = "--seed", .value = "S", .help = "for the local search (default: 1)"},
            {0}},
    .run = run};
