/* The SAT engine for questions: it solves the formula that `cnf` exports. */
#ifndef DIMSAT_COMMANDS_ASK_SOLVE_H
#define DIMSAT_COMMANDS_ASK_SOLVE_H

#include "commands/ask/inquiry.h"

typedef Status InquiryEncoding(Inquiry *inquiry, Cnf *cnf);

/* Sets `symmetry`, if the method takes one. `seconds` is as for symmetry_find. */
Status inquiry_find_symmetry(Inquiry *inquiry, double seconds);
/* The sample of `formula` in a model. */
Status inquiry_decode_sample(Inquiry *inquiry, Model model, Sample *out);
/* Answers by solving the method's formula. */
Status solve_formula(Inquiry *inquiry);
/* Finds the least bound from `lower` to `last` at which `encode`'s formula has a model. */
Status solve_least_bound(Inquiry *inquiry, InquiryEncoding *encode, size_t last);

#endif
