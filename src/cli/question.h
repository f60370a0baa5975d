/* What `ask` and `cnf` share: CLASS QUESTION on a command line. */
#ifndef DIMSAT_CLI_QUESTION_H
#define DIMSAT_CLI_QUESTION_H

#include "cli/cli.h"

// clang-format off
#define QUESTION_OPTIONS                                                                 \
  {"--size", "S", "the size of the sphere", false},                                      \
  {"--breadth", "D", "the greatest breadth of the certificate", false},                  \
  {"--at-least", "K", "the bound on cdim, sdim, sph, vc or star", false},                \
  {"--at-most", "K", "the bound on nctd", false},                                        \
  {"--sample", "Q", "a character a point: 0, 1, or * or . for no label", false},         \
  {"--positive", "WORDS", "or else the words or points labelled 1: 0110,1100", false},   \
  {"--negative", "WORDS", "and those labelled 0", false},                                \
  {"--words", "FILE", "or a file with a word and its label on each line", false},        \
  {"--encoding", "listed|symbolic", "list the family, or encode its representations", false}
// clang-format on

/* Takes CLASS into `call->description`, then QUESTION with its options. */
DimsatStatus cli_question(Call *call, DimsatQuestion *out);

#endif
