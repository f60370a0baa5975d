/* dimsat verify. */
#include "cli/classes.h"

#include <stdlib.h>

/* Each class gets the further claims. */
static DimsatStatus add_classes(CliCall *call, DimsatVerifier *verifier, const char *const *claims,
                                size_t count) {
  do {
    DimsatDescription *description;
    TRY(cli_description(call, &description));
    TRY(override_encoding(call));
    bool is_last = !cli_arguments_left(call) || cli_option(call, "--family");
    if (is_last) TRY(cli_ready(call));
    TRY(dimsat_verifier_add(verifier, description, call->class_label, claims, count));
  } while (cli_arguments_left(call));
  return DIMSAT_OK;
}

/* If the run stops while the classes are read, those so far are still reported, but not proved. */
static DimsatStatus verify(CliCall *call, DimsatVerifier *verifier, const char *const *claims,
                           size_t count) {
  DimsatStatus added = add_classes(call, verifier, claims, count);
  if (added && !stopped_early(added)) return added;
  const char *proof = added ? NULL : call->proof;
  DimsatReport *report;
  DimsatStatus status = dimsat_verify(verifier, proof, &call->refuted, &report);
  bool is_explained_by_listing = added && (!status || status == DIMSAT_INCOMPLETE);
  return cli_report(call, is_explained_by_listing ? added : status, report);
}

static DimsatStatus run(CliCall *call) {
  size_t count;
  const char **claims = cli_option_values(call, "--claim", &count);
  if (!claims) return DIMSAT_NO_MEMORY;
  DimsatVerifier *verifier;
  DimsatStatus status = dimsat_verifier_new(call->run, &verifier);
  if (!status) status = verify(call, verifier, claims, count);
  dimsat_verifier_free(verifier);
  free(claims);
  return status;
}

static const CliOption OPTIONS[] = {{.name = "--claim",
                                     .value = "EXPR",
                                     .help = "a further claim, for every class",
                                     .repeats = true},
                                    ENCODING_OPTION,
                                    {0}};

const CliCommand VERIFY = {
    .name = "verify",
    .arguments = "CLASS...",
    .summary = "check claims about classes, and show the evidence",
    .details =
        "Each claim under \"claims\" or after --claim must hold, and each under \"refutes\"\n"
        "must be false. A claim compares arithmetic on numbers, infinite, the measures,\n"
        "and points, targets, hypotheses, n, m and M; or it names a kind, such as ample.\n"
        "  operators:  ^  * /  + -  = != < <= > >=  not  and  or  implies  iff\n"
        "  functions:  min max ceil floor abs mod sqrt log2 ln binomial\n"
        "              dual max_subdomain\n",
    .example = "dimsat verify --family singletons -n 5 --claim 'sph = 5'",
    .uses = USES_CLASS | USES_FORMAT | USES_THREADS | USES_ENGINE | USES_PROOF,
    .options = OPTIONS,
    .run = run};
