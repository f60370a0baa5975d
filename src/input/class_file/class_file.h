/* Class files, in YAML or JSON. docs/classes.md has their keys. */
#ifndef DIMSAT_INPUT_CLASS_FILE_CLASS_FILE_H
#define DIMSAT_INPUT_CLASS_FILE_CLASS_FILE_H

#include "input/description.h"

/* Fills a description that has only its path and table options. Blames the file itself. */
Status class_file_read(Source *source, Description *description);

#endif
