/* The choice between listing a family and encoding its representations. Listing is quicker while
 * the family is small, and is the only way for a class that is not a plain family. */
#ifndef DIMSAT_COMMANDS_ASK_CHOICE_H
#define DIMSAT_COMMANDS_ASK_CHOICE_H

#include "commands/ask/inquiry.h"

/* Sets `method`, and `fitted` if the family can be encoded. */
Status choose_method(Inquiry *inquiry, DimsatEncoding encoding);
/* Whether the concepts up to this size are so few that listing beats encoding. */
bool is_small_enough_to_list(const Inquiry *inquiry, long m);

#endif
