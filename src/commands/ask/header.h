/* The comments that open an exported formula. They say all that is needed to write it again. */
#ifndef DIMSAT_COMMANDS_ASK_HEADER_H
#define DIMSAT_COMMANDS_ASK_HEADER_H

#include "commands/ask/inquiry.h"

/* Lines of text, which live as long as the inquiry. */
Status formula_header(Inquiry *inquiry, const char **out);

#endif
