/* Feeds a file to libyaml, a line at a time so that a bad byte gets its line number. It keeps the
 * latest text, and a stretch of what is still to come can be cut out. */
#ifndef DIMSAT_INPUT_FEED_H
#define DIMSAT_INPUT_FEED_H

#include "input/source.h"

typedef struct {
  Source source;
  size_t fed;        /* how many of the source's bytes libyaml has had */
  size_t characters; /* all that it has had, which is what its marks count */
  Status status;     /* why feeding failed */
  size_t line;       /* the number of the last line that was begun */
  bool mid_line;     /* its end is still to come */

  VECTOR(char) held; /* the text before the last cut, which is fed first */
  size_t held_fed;
  size_t cut_lines;
} Feed;

/* A yaml_read_handler_t. */
int feed_read(void *context, unsigned char *buffer, size_t size, size_t *got);

/* Makes the source start at a mark's index. False if that text is gone, or is not all ASCII. */
bool feed_return_to(Feed *feed, size_t index);
/* Moves the source past `bytes`, which hold `lines` line breaks. If libyaml has had any of them it
 * gets the rest too, and otherwise they are cut. */
Status feed_pass(Feed *feed, size_t bytes, size_t lines);

#endif
