/* What happens before and after each command: the shared options, the run, and the exit code. */
#include "cli/classes.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/parse.h"
#include "cli/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_REFUTED = 1, EXIT_REFUSED, EXIT_STOPPED, EXIT_BUG };
/* More than any machine or cluster has, so a greater number is a typo. */
enum { MAX_THREADS = 1024, MAX_SHARDS = 1000000 };

/* ---- Running a command */

static DimsatStatus read_shard(CliCall *call) {
  const char *text = cli_option(call, "--shard");
  if (!text) return DIMSAT_OK;
  char *end;
  long index = strtol(text, &end, 10);
  long count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
  if (*end || index < 1 || index > count || count > MAX_SHARDS)
    return cli_refuse(call, "--shard takes I/K with 1 <= I <= K <= %d, not \"%s\"", MAX_SHARDS,
                      text);
  call->shard = (DimsatShard){.index = (size_t)index - 1, .count = (size_t)count};
  const char *format = cli_option(call, "--format");
  if (format && strcmp(format, "json") != 0)
    return cli_refuse(call, "a shard is written as JSON; give --format to dimsat merge");
  call->format = DIMSAT_JSON;
  return DIMSAT_OK;
}

static DimsatStatus read_shared_options(CliCall *call, DimsatSettings *settings) {
  long threads = 0;
  TRY(cli_number(call, "--threads", 1, MAX_THREADS, &threads));
  TRY(cli_real(call, "--time", &settings->seconds));
  TRY(cli_size(call, "--memory", &settings->memory));
  settings->threads = (unsigned)threads;
  settings->engine = (DimsatEngine)cli_choice(call, "--engine");
  settings->record_steps = cli_option(call, "--stats");
  if (call->command->uses & USES_FORMAT) call->format = (DimsatFormat)cli_format(call);
  call->proof = cli_option(call, "--proof");
  terminal_open(settings, cli_option(call, "--quiet"));
  return read_shard(call);
}

static DimsatStatus run_command(CliCall *call, int count, char **words) {
  DimsatSettings settings = {0};
  call->given = calloc((size_t)count + 1, sizeof *call->given);
  if (!call->given) return DIMSAT_NO_MEMORY;
  TRY(parse_words(call, count, words));
  TRY(read_shared_options(call, &settings));
  call->run = dimsat_run_new(&settings);
  if (!call->run) return DIMSAT_NO_MEMORY;
  terminal_catch_signals(call->run);
  TRY(cli_output_open(call));
  return cli_output_close(call, call->command->run(call));
}

/* ---- Describing the program */

static bool is_word(const char *word, const char *expected) { return strcmp(word, expected) == 0; }

static bool is_help_option(const char *word) {
  return is_word(word, "--help") || is_word(word, "-h");
}

static bool has_help_option(int count, char **words) {
  for (int i = 0; i < count && !is_word(words[i], "--"); i++)
    if (is_help_option(words[i])) return true;
  return false;
}

static DimsatStatus refuse_command(CliCall *call, const char *name) {
  if (name[0] == '-') return cli_refuse(call, "the command comes first, before \"%s\"", name);
  const char *nearest = dimsat_nearer(name, NULL, "help");
  for (const CliCommand *const *command = COMMANDS; *command; command++)
    nearest = dimsat_nearer(name, nearest, (*command)->name);
  return refuse_unknown(call, "command", name, nearest);
}

/* `topic` may be NULL. */
static DimsatStatus help_with(CliCall *call, const char *topic) {
  if (!topic)
    print_overview(stdout);
  else if (command_named(topic))
    print_help(command_named(topic), stdout);
  else if (!print_topic(topic, stdout))
    return refuse_command(call, topic);
  return DIMSAT_OK;
}

static DimsatStatus describe_program(CliCall *call, int count, char **words) {
  const char *first = words[0];
  if (call->command)
    print_help(call->command, stdout);
  else if (is_word(first, "help") || is_help_option(first))
    TRY(help_with(call, count > 1 ? words[1] : NULL));
  else if (is_word(first, "version") || is_word(first, "--version"))
    puts("dimsat " DIMSAT_VERSION);
  else if (is_word(first, "--man"))
    print_manual(stdout);
  else if (is_word(first, "--complete"))
    print_completions(count - 1, words + 1, stdout);
  else
    return refuse_command(call, first);
  if (!fflush(stdout) && !ferror(stdout)) return DIMSAT_OK;
  cli_refuse(call, "cannot write to standard output: %s", strerror(errno));
  return DIMSAT_IO;
}

/* ---- The whole */

static DimsatStatus dispatch(CliCall *call, int count, char **words) {
  call->command = command_named(words[0]);
  if (!call->command || has_help_option(count, words)) return describe_program(call, count, words);
  return run_command(call, count - 1, words + 1);
}

static void explain_failure(const CliCall *call, DimsatStatus status) {
  bool is_own = *call->message;
  const char *message = call->message;
  if (!is_own && call->run) message = dimsat_message(call->run);
  /* Only a failed allocation of the program's own leaves no message. */
  fprintf(stderr, "dimsat: %s\n", *message ? message : "out of memory");
  if (!is_own || status != DIMSAT_INVALID) return;
  if (call->command)
    fprintf(stderr, "See: dimsat help %s\n", call->command->name);
  else
    fputs("See: dimsat help\n", stderr);
}

static int exit_code(const CliCall *call, DimsatStatus status) {
  if (status == DIMSAT_BUG) return EXIT_BUG;
  /* A table is reported even if some of its cells are too large. */
  bool is_partial = stopped_early(status) || (status == DIMSAT_TOO_LARGE && call->reported);
  if (status && !is_partial) return EXIT_REFUSED;
  /* Schedulers take any code but 0 for a shard to run again. */
  if (call->refuted && !call->shard.count) return EXIT_REFUTED;
  return is_partial ? EXIT_STOPPED : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  if (argc < 2) {
    print_overview(stderr);
    return EXIT_REFUSED;
  }
  CliCall call = {0};
  DimsatStatus status = dispatch(&call, argc - 1, argv + 1);
  terminal_allow_waiting();
  terminal_clear(true);
  if (status) explain_failure(&call, status);
  forget_class(&call);
  terminal_catch_signals(NULL);
  dimsat_run_free(call.run);
  free(call.given);
  return exit_code(&call, status);
}
