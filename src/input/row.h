/* Rows as people write them, gathered into a listing. A row is made by one of the `row_from`
 * calls, or label by label, and then ended. */
#ifndef DIMSAT_INPUT_ROW_H
#define DIMSAT_INPUT_ROW_H

#include "base/text.h"
#include "class/listing.h"

typedef enum { LABEL_ZERO, LABEL_ONE, LABEL_MINUS, NOT_A_LABEL } Label;

/* 0, 1, -1 or +1, also as 1.0e+00, or true or false in any case. */
Label label_of(const char *text, size_t length);
bool is_joined_bits(const char *text);

typedef struct {
  Listing *listing; /* has its arena, and gets its width from the first row */
  Word row[MAX_POINTS / WORD_BITS];
  size_t labels;  /* in `row` */
  size_t count;   /* of rows ended, with the repeats */
  unsigned kinds; /* the set of Label seen in the ended rows and this one */
  TextPool names;
} RowReader;

Status row_add_label(RowReader *reader, Label label);
/* Whether the text is a label, and not one too many, which is then added. */
bool row_from_label(RowReader *reader, const char *text, size_t length);
/* Whether the text is joined bits, and not too many, which are then the row. */
bool row_from_bits(RowReader *reader, const char *text, size_t length);
/* The same for joined bits or labels set apart, in text that ends with a NUL. */
bool row_from_text(RowReader *reader, const char *text, size_t length);
/* Says why row_from_text said no. */
Status row_refuse(const RowReader *reader, const char *text);
/* `name` may be NULL, and `size` UNSET. */
Status row_end(RowReader *reader, const char *name, long size);
/* Completes the listing. Notes any repeats, unless `path` is NULL. */
Status row_finish(RowReader *reader, const char *path);

#endif
