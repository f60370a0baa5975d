/* The table of families, and of the algorithms for each kind of representation. */
#include "fitting/family.h"

#include "fitting/task.h"

static const FittingFamily FITTING_FAMILIES[] = {
    {.name = "dnf", .kind = REPRESENTATION_DNF},
    {.name = "cnf", .kind = REPRESENTATION_DNF, .negated = true},
    {.name = "monotone-dnf", .kind = REPRESENTATION_DNF, .monotone = true},
    {.name = "decision-list", .kind = REPRESENTATION_LIST},
    {.name = "monotone-decision-list", .kind = REPRESENTATION_LIST, .monotone = true},
    {.name = "decision-tree", .kind = REPRESENTATION_TREE},
    {.name = "dfa", .kind = REPRESENTATION_DFA},
    {.name = "nfa", .kind = REPRESENTATION_NFA},
};

static const Fitter *const FITTERS[] = {
    [REPRESENTATION_DNF] = &DNF_FITTER,   [REPRESENTATION_LIST] = &LIST_FITTER,
    [REPRESENTATION_TREE] = &TREE_FITTER, [REPRESENTATION_DFA] = &DFA_FITTER,
    [REPRESENTATION_NFA] = &NFA_FITTER,
};

const FittingFamily *fitting_family(const char *name) {
  for (size_t i = 0; i < LENGTH(FITTING_FAMILIES); i++)
    if (!strcmp(FITTING_FAMILIES[i].name, name)) return &FITTING_FAMILIES[i];
  return NULL;
}

const FittingFamily *fitting_family_at(size_t index) {
  return index < LENGTH(FITTING_FAMILIES) ? &FITTING_FAMILIES[index] : NULL;
}

const Fitter *fitter_of(const FittingFamily *family) { return FITTERS[family->kind]; }

bool fitting_takes_any_length(const FittingFamily *family) {
  return family && fitter_of(family)->any_length;
}
