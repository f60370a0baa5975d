/* Centres of spheres, tested from the definition: a centre is a sample that H does not fit, and
 * that C fits after any one flip. */
#ifndef DIMSAT_CLASS_CENTRE_H
#define DIMSAT_CLASS_CENTRE_H

#include "class/class.h"

/* The first labelled point whose flip no row fits, or NONE if the rows fit every flip. It takes one
 * pass over the rows. Where they do not fit the sample itself, NONE means that it is minimal. */
size_t rows_unfit_flip(const Rows *rows, Sample sample);

bool class_is_centre(const Class *cls, Sample sample);

#endif
