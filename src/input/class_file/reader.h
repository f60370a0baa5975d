/* What class_file.c has read of one class's keys, for settle.c to tie together. */
#ifndef DIMSAT_INPUT_CLASS_FILE_READER_H
#define DIMSAT_INPUT_CLASS_FILE_READER_H

#include "input/class_file/concepts.h"

/* Those before KEY_NAME are the ways to give a class. Those from KEY_UPPER on cannot stand inside
 * `hypotheses`, nor those from KEY_CLAIMS on inside an operand. */
typedef enum {
  KEY_CONCEPTS,
  KEY_SETS,
  KEY_FAMILY,
  KEY_FILE,
  KEY_PRODUCT,
  KEY_SUM,
  KEY_UNION,
  KEY_DUAL,
  KEY_NAME,
  KEY_DESCRIPTION,
  KEY_SOURCE,
  KEY_DOMAIN,
  KEY_N,
  KEY_K,
  KEY_COUNT,
  KEY_DENSITY,
  KEY_SEED,
  KEY_GENERATORS,
  KEY_COORDINATES,
  KEY_EDGES,
  KEY_OPEN,
  KEY_RADIUS,
  KEY_HEADER,
  KEY_NAMES,
  KEY_LABEL,
  KEY_CLOSE_UNDER,
  KEY_WITHOUT,
  KEY_LOWER,
  KEY_UPPER,
  KEY_HYPOTHESES,
  KEY_SUBDOMAIN,
  KEY_CLAIMS,
  KEY_REFUTES,
  KEY_WEIGHTS,
  KEY_SCENARIOS,
  KEYS
} ClassKey;

/* The value of `sets`, `edges` or `file` if it is text, which is read once all keys are known. */
typedef struct {
  char *text;
  bool is_path;
  size_t lines_before;
} DeferredText;

typedef struct ClassReader ClassReader;
struct ClassReader {
  Arena *scratch;
  Events *events;
  Description *description;
  size_t lines[KEYS];
  ClassKey source; /* KEYS until a way to give the class has come */
  RowBuilder rows;
  Listing generators;
  SetReader sets;
  EdgeReader edges;
  DeferredText concept_text, edge_text;
  ClassReader *hypotheses;
  bool is_operand;
  VECTOR(ClassReader *) operands; /* one that is a file has only its path, as `concept_text` */
};

/* Completes the description. The options of the caller come before the file's keys. */
Status class_reader_settle(ClassReader *reader, TableOptions options);

#endif
