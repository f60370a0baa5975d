/* What --help prints. */
#include "cli/help.h"
#include "cli/commands.h"
#include "cli/options.h"

#include <ctype.h>
#include <string.h>

enum { HELP_COLUMN = 27 };

void print_overview(FILE *stream) {
  const char *example = COMMANDS[0]->example;
  fputs("Usage: dimsat COMMAND [ARGUMENTS] [OPTIONS]\n"
        "Exact combinatorial dimensions of finite concept classes.\n\n",
        stream);
  for (const CliCommand *const *command = COMMANDS; *command; command++)
    fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
  fprintf(stream,
          "\nExample:\n  %s\n\n"
          "More: dimsat help COMMAND, dimsat help measures, dimsat help families,\n"
          "dimsat --version, man dimsat\n",
          example);
}

static void print_option(const CliOption *option, FILE *stream) {
  int width = fprintf(stream, "  %s %s", option->name, option->value ? option->value : "");
  if (width >= HELP_COLUMN) {
    fputc('\n', stream);
    width = 0;
  }
  fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", option->help);
}

/* These explain themselves, and share one line. */
static bool is_routine(const CliOption *option) {
  return option_group(option) & (USES_FORMAT | USES_THREADS | ALWAYS);
}

void print_help(const CliCommand *command, FILE *stream) {
  fprintf(stream, "Usage: dimsat %s %s [OPTIONS]\n%c%s.\n\n", command->name, command->arguments,
          toupper(command->summary[0]), command->summary + 1);
  if (command->details) fprintf(stream, "%s\n", command->details);
  if (command->uses & USES_CLASS)
    fputs("CLASS is a class or matrix file, - for YAML on standard input, or --family NAME\n"
          "-n N (for random: --count K, --density P, --seed S). -m SIZE and -M SIZE bound\n"
          "the targets and the hypotheses, and --subdomain a,b keeps only these points.\n\n",
          stream);
  const CliOption *option;
  for (size_t i = 0; (option = option_at(command, i)); i++)
    if (option_group(option) != USES_CLASS && !is_routine(option)) print_option(option, stream);
  for (size_t i = 0; (option = option_at(command, i)); i++)
    if (is_routine(option))
      fprintf(stream, "  %s%s%s", option->name, option->value ? " " : "",
              option->value ? option->value : "");
  fprintf(stream, "\n\nExample:\n  %s\n", command->example);
}

bool print_topic(const char *topic, FILE *stream) {
  bool families = !strcmp(topic, "families");
  if (!families && strcmp(topic, "measures") != 0) return false;
  const char *name, *summary;
  for (size_t i = 0; (families ? dimsat_family_info : dimsat_measure_info)(i, &name, &summary); i++)
    fprintf(stream, "%-*s %s\n", families ? 23 : 8, name, summary);
  return true;
}
