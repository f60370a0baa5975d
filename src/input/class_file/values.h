/* The values of a class file that a description keeps as text. */
#ifndef DIMSAT_INPUT_CLASS_FILE_VALUES_H
#define DIMSAT_INPUT_CLASS_FILE_VALUES_H

#include "input/class_file/events.h"
#include "input/description.h"

/* A list of texts. One text stands for its pieces between the `separators`. */
Status values_read_texts(Events *events, Arena *arena, const char *separators, Texts *out);
Status values_read_domain(Events *events, Description *description);
Status values_read_subdomain(Events *events, Description *description);
Status values_read_coordinates(Events *events, Description *description);
Status values_read_maps(Events *events, Description *description);
Status values_read_scenarios(Events *events, Description *description);

#endif
