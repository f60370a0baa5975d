/* Certificates in one sample after another, against a long list of targets. The targets nearest to
 * a sample nearly settle its certificate, so the hitting-set solver gets those, and the others only
 * when they turn out to agree with its answer. */
#ifndef DIMSAT_SEARCH_CERTIFIER_H
#define DIMSAT_SEARCH_CERTIFIER_H

#include "search/row_filter.h"

typedef struct Certifier Certifier;

Status certifier_new(Arena *arena, const ColumnMajor *targets, size_t points, Certifier **out);
/* A narrowest certificate in a sample that has one, except that any of breadth at most `enough`
 * will do. Adds to `work`, in the units of the search that it serves. */
Status certifier_find(Certifier *certifier, Sample sample, size_t enough, Sample certificate,
                      uint64_t *work);

/* All that it carries from one sample to the next: how far it looks for the nearest targets. */
size_t certifier_radius(const Certifier *certifier);
void certifier_set_radius(Certifier *certifier, size_t radius);

#endif
