/* An answer as a report: a line of text and then the witness, JSON, and a table of one row. */
#ifndef DIMSAT_COMMANDS_ASK_ANSWER_H
#define DIMSAT_COMMANDS_ASK_ANSWER_H

#include "commands/ask/inquiry.h"

/* Makes `report`, which is then the caller's to hand over. */
Status inquiry_report(Inquiry *inquiry);
/* What the answer says, with the bound: "there is a 1-sphere of size 4". */
const char *answer_text(Report *report, const AskQuestion *question, AskAnswer answer,
                        size_t bound);

/* ---- For a method's `explain`. Each adds to all three shapes of the report. */

/* Adds a key to the witness in the JSON alone, and takes over `value`. */
void explain_put(Inquiry *inquiry, const char *key, json_t *value);
void explain_sample(Inquiry *inquiry, const char *key, const char *title, Sample sample);
/* Without a title, it is left out of the text. */
void explain_concept(Inquiry *inquiry, const char *title, size_t hypothesis);
/* The witness in `result`. */
void explain_result(Inquiry *inquiry);
/* `representation`, if there is one. */
void explain_representation(Inquiry *inquiry);

#endif
