/* The points that edges or sets mention, kept until the domain is known, which a file may give
 * after them or leave to them. Each gets an index in order of first mention. */
#ifndef DIMSAT_INPUT_MENTIONS_H
#define DIMSAT_INPUT_MENTIONS_H

#include "input/description.h"

typedef struct {
  const char *name; /* NULL for a small number */
  uint32_t number;
  uint32_t line; /* where it first stands */
} Mention;

/* Start with {.arena = scratch}. */
typedef struct {
  Arena *arena;
  VECTOR(Mention) list;
  VECTOR(uint32_t) by_number; /* an index plus 1, or 0 */
  Names names;
  VECTOR(uint32_t) by_name; /* the index of each of those */
} Mentions;

Status mentions_add(Mentions *mentions, const char *name, size_t line, uint32_t *index);
/* Mentions `count` numbers from `first` on, as a file does that declares its vertices. They must be
 * the first mentions, so `first` + i gets the index i. */
Status mentions_declare(Mentions *mentions, uint32_t first, uint64_t count, size_t line);

/* Whether the description has a domain that does not depend on the mentions. */
bool domain_is_given(const Description *description);
/* Gives the point of each index. If no domain is given, the mentions become the domain: by value if
 * all are numbers, and otherwise as they came. Blames `path`, where the mentions stand. */
Status mentions_resolve(Mentions *mentions, Description *description, const char *path,
                        uint32_t **point_of);

#endif
