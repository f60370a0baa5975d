/* What the parts of the program share, beyond what commands need. */
#ifndef DIMSAT_CLI_FRAME_H
#define DIMSAT_CLI_FRAME_H

#include "cli/cli.h"

static inline bool stopped_early(DimsatStatus status) { return status >= DIMSAT_TIMEOUT; }

/* Ended by NULL. */
extern const Command *const COMMANDS[];
const Command *command_named(const char *name);

/* ---- options.c */

/* The command's own options and then its shared ones; NULL past the last. */
const Option *option_at(const Command *command, size_t index);
const Option *option_named(const Command *command, const char *name);
/* The group of the options that every command has. */
enum { ALWAYS = USES_SHARD << 1 };
/* The group of shared options that the option is in, or 0. */
unsigned option_group(const Option *option);
/* Sorts the words into `call->given`, which has room for them all. */
DimsatStatus parse_words(Call *call, int count, char **words);
/* Refuses a word, and suggests `nearest` unless that is NULL. */
DimsatStatus refuse_unknown(Call *call, const char *what, const char *typed, const char *nearest);

/* ---- classes.c */

/* As cli_description, but leaves out -n, -m and -M, for a command that reads them as ranges. */
DimsatStatus describe_without_sizes(Call *call);
/* Applies one of the options of a class, if it was given. */
DimsatStatus override_class(Call *call, const char *name);
void forget_class(Call *call);

/* ---- terminal.c */

/* Fills in the callbacks that write notes and the progress line. */
void terminal_open(DimsatSettings *settings, bool quiet);
/* Takes the progress line away, for good if `finally`. */
void terminal_clear(bool finally);
/* Makes Ctrl-C stop this run, or none if it is NULL, and a closed pipe a failed write. Ctrl-C and
 * --time also end any wait for input or output. */
void terminal_catch_signals(DimsatRun *run);
/* Lets a slow reader have all that follows, even after a stop. A further Ctrl-C ends that too. */
void terminal_allow_waiting(void);

/* ---- help.c, manual.c and complete.c */

void print_overview(FILE *stream);
void print_help(const Command *command, FILE *stream);
/* Prints the list of "measures" or "families"; false for any other topic. */
bool print_topic(const char *topic, FILE *stream);
void print_manual(FILE *stream);
/* Prints what may follow these words, one candidate a line. */
void print_completions(int count, char **words, FILE *stream);

#endif
