/* The candidates for shell completion. The shell picks those that fit what has been typed, and
 * offers file names where a line says ":files". */
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/options.h"

#include <string.h>

static void print_choices(const char *choices, FILE *stream) {
  for (; *choices; choices++) fputc(*choices == '|' ? '\n' : *choices, stream);
  fputc('\n', stream);
}

static void print_names(bool (*info)(size_t, const char **, const char **), FILE *stream) {
  const char *name, *summary;
  for (size_t i = 0; info(i, &name, &summary); i++) fprintf(stream, "%s\n", name);
}

static void print_values(const CliOption *option, FILE *stream) {
  if (strchr(option->value, '|')) print_choices(option->value, stream);
  if (!strcmp(option->value, "FILE")) print_choices(":files", stream);
  if (!strcmp(option->name, "--family")) print_names(dimsat_family_info, stream);
  if (!strcmp(option->name, "--measure")) print_names(dimsat_measure_info, stream);
}

void print_completions(int count, char **words, FILE *stream) {
  if (!count || (count == 1 && !strcmp(words[0], "help"))) {
    for (const CliCommand *const *command = COMMANDS; *command; command++)
      print_choices((*command)->name, stream);
    print_choices(count ? "measures|families" : "help|--help|--version", stream);
    return;
  }
  const CliCommand *command = command_named(words[0]);
  if (!command) return;
  const CliOption *option = option_named(command, words[count - 1]);
  if (option && option->value) {
    print_values(option, stream);
    return;
  }
  for (size_t i = 0; (option = option_at(command, i)); i++) print_choices(option->name, stream);
  if (command->words) print_choices(command->words, stream);
  print_choices("--help|:files", stream);
}
