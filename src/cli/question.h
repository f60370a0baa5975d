/* What `ask` and `cnf` share: CLASS QUESTION on a command line. */
#ifndef DIMSAT_CLI_QUESTION_H
#define DIMSAT_CLI_QUESTION_H

#include "cli/cli.h"

// clang-format off
#define QUESTION_OPTIONS                                                                           \
  {.name = "--size", .value = "S", .help = "the size of the sphere"},                              \
  {.name = "--breadth", .value = "D", .help = "the greatest breadth of the certificate"},          \
  {.name = "--at-least", .value = "K", .help = "a lower bound on the measure"},                    \
  {.name = "--at-most", .value = "K", .help = "an upper bound on it"},                             \
  {.name = "--sample", .value = "Q", .help = "a character a point: 0, 1, or * or . for no label"}, \
  {.name = "--positive", .value = "WORDS",                                                         \
   .help = "or else the words or points labelled 1: 0110,1100"},                                   \
  {.name = "--negative", .value = "WORDS", .help = "and those labelled 0"},                        \
  {.name = "--words", .value = "FILE", .help = "or a file with a word and its label on each line"},\
  {.name = "--label", .value = "COLUMN", .help = "the labels in it: first, last or a heading"},    \
  {.name = "--encoding", .value = "listed|symbolic",                                               \
   .help = "list the family, or encode its representations"}
// clang-format on

/* Takes CLASS into `call->description`, then QUESTION with its options. */
DimsatStatus cli_question(CliCall *call, DimsatQuestion *out);

#endif
