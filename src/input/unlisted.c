/* A list is the quicker where it can be had. Most families only bound their counts, and loosely, so
 * where the bound is past the limit a listing is tried in a little memory. */
#include "input/unlisted.h"

#include "base/memory.h"
#include "base/tuning/unlisted.h"
#include "fitting/oracle.h"

const FittingFamily *description_representations(const Description *description) {
  if (!description_is_plain_family(description)) return NULL;
  return fitting_family(description->family->name);
}

Status refuse_symbolic_encoding(Run *run) {
  run_fail(run, DIMSAT_INVALID,
           "the symbolic encoding needs one of these families, with no domain, hypotheses, "
           "subdomain or close_under: %s",
           fitting_family_at(0)->name);
  for (size_t i = 1; fitting_family_at(i); i++)
    run_fail(run, DIMSAT_INVALID, "%s, %s", dimsat_message(run), fitting_family_at(i)->name);
  return DIMSAT_INVALID;
}

static Status list_targets_alone(Run *run, const Description *description, long m, long M,
                                 Class **out) {
  const FittingFamily *family = description_representations(description);
  Class *cls;
  TRY(description_list(run, description, m, UNSET, &cls));
  cls->M = M;
  long greatest = description_greatest_size(description);
  cls->all_hypotheses = M >= greatest && fitting_has_every_labelling(family);
  Status status = DIMSAT_OK;
  if (!cls->all_hypotheses)
    status = fitting_oracle_new(&cls->arena, family, cls->variables, (size_t)M, &cls->oracle);
  if (status)
    dimsat_class_free(cls);
  else
    *out = cls;
  return status;
}

/* Leaves `out` NULL if H is large. */
static Status list_if_small(Run *run, const Description *description, long m, long M, Class **out) {
  double labels =
      description_most_concepts(description, M) * (double)description_points(description);
  if (labels <= (double)MAX_LABELS) return description_list(run, description, m, M, out);
  /* Listing automata takes time and no memory: it tries them all, unless it has every labelling. */
  bool has_automata = fitting_takes_any_length(description_representations(description));
  if (has_automata && description->parameters.n > AUTOMATA_SOON_COMPLETE) return DIMSAT_OK;
  Run trial = run_turn(run, run_seconds_left(run));
  trial.settings.memory = MIN(run->settings.memory, memory_held(run) + TRIAL_LISTING_BYTES);
  Status status = description_list(&trial, description, m, M, out);
  if (!status) (*out)->arena.run = run;
  return status == DIMSAT_TOO_LARGE || status == DIMSAT_NO_MEMORY ? DIMSAT_OK : status;
}

static Status list_as_needed(Run *run, const Description *description, long m, long M,
                             const char *needs_list, Class **out) {
  Status status = description_list(run, description, m, M, out);
  if (status != DIMSAT_TOO_LARGE) return status;
  return run_fail(run, status, "%s, and %s needs a list of the hypotheses", dimsat_message(run),
                  needs_list);
}

Status description_class_for(Run *run, const Description *description, long m, long M, ClassUse use,
                             Class **out) {
  *out = NULL;
  bool has_representations = description_representations(description) != NULL;
  if (use.encoding == DIMSAT_SYMBOLIC && !has_representations) return refuse_symbolic_encoding(run);
  bool has_further_hypotheses = m != UNSET && M > m;
  if (use.encoding == DIMSAT_LISTED || !has_representations || !has_further_hypotheses)
    return description_list_for(run, description, m, M, use.sparse_will_do, out);

  TRY(description_check_domain(description));
  TRY(description_check_bounds(description, m, M));
  if (use.encoding == DIMSAT_SYMBOLIC && use.needs_list)
    return run_fail(run, DIMSAT_INVALID,
                    "%s needs a list of the hypotheses, which the symbolic encoding does not make",
                    use.needs_list);
  if (use.needs_list) return list_as_needed(run, description, m, M, use.needs_list, out);
  if (use.encoding == DIMSAT_CHOOSE) TRY(list_if_small(run, description, m, M, out));
  return *out ? DIMSAT_OK : list_targets_alone(run, description, m, M, out);
}
