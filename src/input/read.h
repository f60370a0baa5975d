/* Reading a file of any kind that gives a class. */
#ifndef DIMSAT_INPUT_READ_H
#define DIMSAT_INPUT_READ_H

#include "input/description.h"
#include "input/text/source.h"

/* Fills a description that has only its table options, and perhaps what it is an operand of. */
Status description_read(Source *source, Description *description);

#endif
