/* Classes that a file builds from others. Their operands are listed as soon as they have been read,
 * so the description ends up with plain rows. */
#ifndef DIMSAT_INPUT_CONSTRUCTION_H
#define DIMSAT_INPUT_CONSTRUCTION_H

#include "input/description.h"

typedef enum {
  CONSTRUCTION_PRODUCT = DIMSAT_PRODUCT,
  CONSTRUCTION_SUM = DIMSAT_SUM,
  CONSTRUCTION_UNION = DIMSAT_UNION,
  CONSTRUCTION_DUAL
} Construction;

/* An empty description of an operand, which lasts as long as `scratch`. */
Status operand_new(Arena *scratch, const Description *whole, Description **out);
/* Gives `whole` the rows and the domain of the class built from these operands. */
Status construct(Description *whole, Construction construction, Description *const *operands,
                 size_t count);

#endif
