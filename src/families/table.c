/* All the families, in the order in which help lists them. */
#include "base/spelling.h"
#include "base/text.h"
#include "families/family.h"

static const Family *const FAMILIES[] = {
    &family_dnf,
    &family_cnf,
    &family_monotone_dnf,
    &family_monomial,
    &family_monotone_monomial,
    &family_decision_list,
    &family_monotone_decision_list,
    &family_decision_tree,
    &family_junta,
    &family_parity,
    &family_polynomial,
    &family_threshold,
    &family_dfa,
    &family_nfa,
    &family_intervals,
    &family_boxes,
    &family_halfplanes,
    &family_halfspaces,
    &family_singletons,
    &family_powerset,
    &family_subsets,
    &family_k_subsets,
    &family_code,
    &family_neighbourhoods,
    &family_balls,
    &family_random,
};

Status family_find(Run *run, const char *name, const Family **out) {
  Spelling spelling = {.typed = name};
  for (size_t i = 0; i < LENGTH(FAMILIES); i++) {
    *out = FAMILIES[i];
    if (!strcmp(name, FAMILIES[i]->name)) return DIMSAT_OK;
    spelling_offer(&spelling, FAMILIES[i]->name);
  }
  *out = NULL;
  return run_fail(run, DIMSAT_INVALID, "unknown family \"%s\"%s", excerpt(name).text,
                  spelling.nearest ? spelling.hint : "; \"dimsat help families\" lists them");
}

bool dimsat_family_info(size_t index, const char **name, const char **summary) {
  if (index >= LENGTH(FAMILIES)) return false;
  *name = FAMILIES[index]->name;
  *summary = FAMILIES[index]->summary;
  return true;
}
