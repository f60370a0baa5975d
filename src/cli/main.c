/* The table of commands, and what happens before and after each. */
#include "cli/classes.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/parse.h"
#include "cli/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_REFUTED = 1, EXIT_REFUSED, EXIT_STOPPED, EXIT_BUG };
enum { MAX_THREADS = 1024, MAX_SHARDS = 1000000 };

FILE *cli_stream(CliCall *call) {
  FILE *stream = dimsat_output_stream(call->output);
  if (isatty(fileno(stream))) terminal_clear(true);
  return stream;
}

DimsatStatus cli_report(CliCall *call, DimsatStatus status, DimsatReport *report) {
  if (report && (!status || stopped_early(status))) {
    terminal_allow_waiting();
    terminal_clear(false);
    DimsatStatus written =
        dimsat_report_write(report, call->format, dimsat_output_stream(call->output));
    call->reported = !written;
    if (written) status = written;
  }
  dimsat_report_free(report);
  return status;
}

static DimsatStatus read_shard(CliCall *call) {
  const char *text = cli_option(call, "--shard");
  if (!text) return DIMSAT_OK;
  char *end;
  long index = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
  if (*end || index < 1 || index > count || count > MAX_SHARDS)
    return cli_refuse(call, "--shard takes I/K with 1 <= I <= K <= %d, not \"%s\"", MAX_SHARDS,
                      text);
  call->shard = (DimsatShard){(size_t)index - 1, (size_t)count};
  /* What a shard writes is for merge to read. */
  if (cli_option(call, "--format") && strcmp(cli_option(call, "--format"), "json") != 0)
    return cli_refuse(call, "a shard is written as JSON; give --format to dimsat merge");
  call->format = DIMSAT_JSON;
  return DIMSAT_OK;
}

static DimsatStatus read_shared_options(CliCall *call, DimsatSettings *settings) {
  long threads = 0;
  TRY(cli_number(call, "--threads", 1, MAX_THREADS, &threads));
  TRY(cli_real(call, "--time", &settings->seconds));
  settings->threads = (unsigned)threads;
  settings->engine = (DimsatEngine)cli_choice(call, "--engine");
  if (call->command->uses & USES_FORMAT) call->format = (DimsatFormat)cli_choice(call, "--format");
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
  /* Opened first, so that a wrong path costs no computation. */
  const char *path = cli_option(call, "-o") ? cli_option(call, "-o") : "-";
  if (call->proof && !strcmp(call->proof, path))
    return cli_refuse(call, "the proof and the result need different places; -o moves the result");
  TRY(dimsat_output_open(call->run, path, &call->output));
  DimsatStatus status = call->command->run(call);
  bool whole = call->reported && stopped_early(status);
  DimsatStatus closed = dimsat_output_close(call->output, whole ? DIMSAT_OK : status);
  return closed ? closed : status;
}

static bool asks_for_help(const char *word) {
  return !strcmp(word, "--help") || !strcmp(word, "-h");
}

static DimsatStatus refuse_command(CliCall *call, const char *name) {
  const char *nearest = dimsat_nearer(name, NULL, "help");
  for (const CliCommand *const *command = COMMANDS; *command; command++)
    nearest = dimsat_nearer(name, nearest, (*command)->name);
  if (name[0] == '-') return cli_refuse(call, "the command comes first, before \"%s\"", name);
  return refuse_unknown(call, "command", name, nearest);
}

/* Everything that only describes the program. */
static DimsatStatus describe(CliCall *call, int count, char **words) {
  bool help = !strcmp(words[0], "help") || asks_for_help(words[0]);
  if (call->command)
    print_help(call->command, stdout);
  else if (help && count == 1)
    print_overview(stdout);
  else if (help && command_named(words[1]))
    print_help(command_named(words[1]), stdout);
  else if (!strcmp(words[0], "--version") || !strcmp(words[0], "version"))
    puts("dimsat " DIMSAT_VERSION);
  else if (!strcmp(words[0], "--man"))
    print_manual(stdout);
  else if (!strcmp(words[0], "--complete"))
    print_completions(count - 1, words + 1, stdout);
  else if (!help || !print_topic(words[1], stdout))
    return refuse_command(call, words[help]);
  if (!fflush(stdout) && !ferror(stdout)) return DIMSAT_OK;
  cli_refuse(call, "cannot write to standard output: %s", strerror(errno));
  return DIMSAT_IO;
}

static DimsatStatus dispatch(CliCall *call, int count, char **words) {
  call->command = command_named(words[0]);
  if (!call->command) return describe(call, count, words);
  for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++)
    if (asks_for_help(words[i])) return describe(call, count, words);
  return run_command(call, count - 1, words + 1);
}

static void explain(const CliCall *call, DimsatStatus status) {
  if (!*call->message) {
    fprintf(stderr, "dimsat: %s\n", call->run ? dimsat_message(call->run) : "out of memory");
    return;
  }
  fprintf(stderr, "dimsat: %s\n", call->message);
  if (status == DIMSAT_INVALID)
    fprintf(stderr, "See: dimsat help%s%s\n", call->command ? " " : "",
            call->command ? call->command->name : "");
}

static int exit_code(const CliCall *call, DimsatStatus status) {
  if (status == DIMSAT_BUG) return EXIT_BUG;
  if (status && !stopped_early(status)) return EXIT_REFUSED;
  /* Schedulers take any code but 0 for a job to run again. */
  if (call->refuted && !call->shard.count) return EXIT_REFUTED;
  return status ? EXIT_STOPPED : EXIT_SUCCESS;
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
  if (status) explain(&call, status);
  forget_class(&call);
  terminal_catch_signals(NULL);
  dimsat_run_free(call.run);
  free(call.given);
  return exit_code(&call, status);
}
