/* What --help prints. */
#include "cli/help.h"

#include "cli/commands.h"
#include "cli/lists.h"
#include "cli/options.h"
#include <ctype.h>
#include <string.h>

enum { HELP_COLUMN = 27 }; /* leaves an option's help its 52 characters on a screen of 80 */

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

/* These explain themselves, and are only named. */
static bool is_routine(const CliOption *option) {
  return option_group(option) & (USES_FORMAT | USES_THREADS | ALWAYS);
}

static void explain_options(const CliCommand *command, FILE *stream) {
  for (size_t i = 0; i < option_count(command); i++) {
    const CliOption *option = option_at(command, i);
    if (option_group(option) == USES_CLASS || is_routine(option)) continue;
    int width = fprintf(stream, "  %s %s", option->name, option->value ? option->value : "");
    if (width >= HELP_COLUMN) {
      fputc('\n', stream);
      width = 0;
    }
    fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", option->help);
  }
}

static void name_routine_options(const CliCommand *command, FILE *stream) {
  WrappedLine line = {.stream = stream};
  for (size_t i = 0; i < option_count(command); i++) {
    const CliOption *option = option_at(command, i);
    if (!is_routine(option)) continue;
    char item[2 * HELP_COLUMN];
    if (option->value)
      snprintf(item, sizeof item, "  %s %s", option->name, option->value);
    else
      snprintf(item, sizeof item, "  %s", option->name);
    line_add(&line, item);
  }
  fputc('\n', stream);
}

void print_help(const CliCommand *command, FILE *stream) {
  fprintf(stream, "Usage: dimsat %s %s [OPTIONS]\n%c%s.\n\n", command->name, command->arguments,
          toupper(command->summary[0]), command->summary + 1);
  if (command->details) fputs(command->details, stream);
  if (command->print_measures) command->print_measures(stream);
  if (command->details) fputc('\n', stream);
  if (command->uses & USES_CLASS)
    fputs("CLASS is a class or matrix file, - for YAML on standard input, or --family NAME\n"
          "-n N (some take -k K, --count K, --density P, --seed S). -m SIZE and -M SIZE\n"
          "bound the targets and hypotheses, and --subdomain a,b keeps only these points.\n\n",
          stream);
  explain_options(command, stream);
  name_routine_options(command, stream);
  fprintf(stream, "\nExample:\n  %s\n", command->example);
}

static void print_summaries(bool (*info)(size_t, const char **, const char **), FILE *stream) {
  const char *name, *summary;
  size_t width = 0;
  for (size_t i = 0; info(i, &name, &summary); i++)
    if (strlen(name) > width) width = strlen(name);
  for (size_t i = 0; info(i, &name, &summary); i++)
    fprintf(stream, "%-*s  %s\n", (int)width, name, summary);
}

bool print_topic(const char *topic, FILE *stream) {
  if (strcmp(topic, "measures") == 0)
    print_summaries(dimsat_measure_info, stream);
  else if (strcmp(topic, "families") == 0)
    print_summaries(dimsat_family_info, stream);
  else
    return false;
  return true;
}
