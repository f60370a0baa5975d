/* The library decides which options go with which question. */
#include "cli/question.h"

static DimsatStatus read_bound(CliCall *call, DimsatQuestion *question) {
  static const char *const OPTIONS[] = {[DIMSAT_SIZE] = "--size",
                                        [DIMSAT_BREADTH] = "--breadth",
                                        [DIMSAT_AT_LEAST] = "--at-least",
                                        [DIMSAT_AT_MOST] = "--at-most"};
  for (DimsatBoundKind kind = DIMSAT_SIZE; kind <= DIMSAT_AT_MOST; kind++) {
    long bound = -1;
    TRY(cli_number(call, OPTIONS[kind], 0, INT32_MAX, &bound));
    if (bound < 0) continue;
    if (question->bound_kind)
      return cli_refuse(call, "%s and %s do not go together", OPTIONS[question->bound_kind],
                        OPTIONS[kind]);
    question->bound_kind = kind;
    question->bound = (size_t)bound;
  }
  return DIMSAT_OK;
}

DimsatStatus cli_question(CliCall *call, DimsatQuestion *out) {
  size_t arguments = cli_option(call, "--family") ? 1 : 2;
  if (cli_arguments_left(call) < arguments)
    return cli_refuse(
        call, "give a class (a file, -, or --family NAME -n N) and a question: %s, or a measure",
        call->command->words);
  TRY(cli_description(call, NULL));
  *out = (DimsatQuestion){.name = cli_argument(call),
                          .sample = cli_option(call, "--sample"),
                          .positive = cli_option(call, "--positive"),
                          .negative = cli_option(call, "--negative"),
                          .target = cli_option(call, "--target"),
                          .words_path = cli_option(call, "--words")};
  if (cli_option(call, "--encoding"))
    out->encoding = cli_choice(call, "--encoding") ? DIMSAT_SYMBOLIC : DIMSAT_LISTED;
  return read_bound(call, out);
}
