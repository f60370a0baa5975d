/* Feeds a file to libyaml a line at a time, and lets long runs of rows go past it.
 *
 * Lines are alike if they hold only bits, spaces, quotes, dashes, commas and brackets, and differ
 * only in their bits. Suppose that libyaml has found two successive rows of one list, each wholly
 * on one of two successive lines that are alike, and with a label for each bit of its line. Then
 * the second line left the parser as the first did, so each further such line is one more row,
 * made of its bits. Only the last could be continued by what follows, and libyaml gets that one. */
#ifndef DIMSAT_READ_FEED_H
#define DIMSAT_READ_FEED_H

#include "read/source.h"

typedef struct {
  Source source;
  Status status;  /* why feeding failed */
  size_t line;    /* the number of the last line that was begun */
  bool mid_line;  /* its end is still to come */
  bool miscounts; /* libyaml may see line breaks other than LF */
  size_t passed;  /* how many lines libyaml has not seen */

  size_t alike;          /* how many lines up to `line` are like it; 0 if it holds anything else */
  VECTOR(char) model;    /* that line */
  VECTOR(char) fixed;    /* by byte: the bits that must be as in the model */
  VECTOR(size_t) places; /* of its bits */
  VECTOR(char) bits;
} Feed;

/* A yaml_read_handler_t. */
int feed_read(void *context, unsigned char *buffer, size_t size, size_t *got);

/* Whether rows of `width` labels on `line` and the line before it, as above, let lines go past:
 * the run must go on beyond what libyaml has been fed.
 * If libyaml has been fed the next line too, `*ahead` gets its bits, and otherwise NULL. */
bool feed_can_pass(Feed *feed, size_t line, size_t width, const char **ahead);
/* Takes a line that libyaml will not see, and gives its bits, or NULL at the end of the run. */
Status feed_pass(Feed *feed, const char **bits);

#endif
