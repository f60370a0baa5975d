/* An option is checked against the command's as it is read, so that a typo gets a suggestion. */
#include "cli/parse.h"

#include "cli/commands.h"
#include "cli/options.h"
#include <ctype.h>
#include <string.h>

enum { LONGEST_OPTION = 64 }; /* far longer than any, so a name that is cut is still unknown */

DimsatStatus refuse_unknown(CliCall *call, const char *what, const char *typed,
                            const char *nearest) {
  if (nearest)
    return cli_refuse(call, "unknown %s \"%s\"; did you mean \"%s\"?", what, typed, nearest);
  return cli_refuse(call, "unknown %s \"%s\"", what, typed);
}

static const char *without_dashes(const char *name) { return name + strspn(name, "-"); }

static DimsatStatus refuse_option(CliCall *call, const char *name) {
  const CliCommand *command = call->command;
  for (const CliCommand *const *other = COMMANDS; *other; other++)
    if (option_named(*other, name))
      return cli_refuse(call, "%s does not take %s", command->name, name);
  /* The dashes would make any two short names look alike. */
  const char *nearest = NULL;
  for (size_t i = 0; i < option_count(command); i++) {
    const char *candidate = option_at(command, i)->name;
    const char *bare = without_dashes(candidate);
    const char *best = nearest ? without_dashes(nearest) : NULL;
    if (dimsat_nearer(without_dashes(name), best, bare) == bare) nearest = candidate;
  }
  return refuse_unknown(call, "option", name, nearest);
}

static DimsatStatus refuse_choice(CliCall *call, const CliOption *option, const char *typed) {
  CliChoice choice, nearest = {""};
  for (size_t i = 0; option_choice(option, i, &choice); i++) {
    const char *best = *nearest.word ? nearest.word : NULL;
    if (dimsat_nearer(typed, best, choice.word) == choice.word) nearest = choice;
  }
  const char *what = without_dashes(option->name);
  if (*nearest.word)
    return cli_refuse(call, "unknown %s \"%s\"; did you mean \"%s\"? Choose from %s", what, typed,
                      nearest.word, option->value);
  return cli_refuse(call, "unknown %s \"%s\"; choose from %s", what, typed, option->value);
}

static void add_word(CliCall *call, const CliOption *option, const char *value) {
  call->given[call->given_count++] = (CliWord){.option = option, .value = value};
}

static DimsatStatus add_option(CliCall *call, const CliOption *option, const char *value) {
  for (size_t i = 0; i < call->given_count; i++)
    if (call->given[i].option == option && !option->repeats)
      return cli_refuse(call, "%s is given twice", option->name);
  if (option_has_choices(option) && !option_offers(option, value, NULL))
    return refuse_choice(call, option, value);
  add_word(call, option, value);
  return DIMSAT_OK;
}

/* Splits "--name=value" and "-n4". Returns the value, or NULL if the word has none. */
static const char *split_option(const char *word, char name[LONGEST_OPTION]) {
  bool is_short_with_number = word[1] != '-' && isdigit((unsigned char)word[2]);
  size_t length = is_short_with_number ? 2 : strcspn(word, "=");
  snprintf(name, LONGEST_OPTION, "%.*s", (int)length, word);
  if (is_short_with_number) return word + length;
  return word[length] ? word + length + 1 : NULL;
}

/* A script's list of words may turn out empty. */
static bool may_be_empty(const CliOption *option) { return strcmp(option->value, "WORDS") == 0; }

/* `next` is the following word or NULL. Sets `took_next` if that is the option's value. */
static DimsatStatus parse_option(CliCall *call, const char *word, const char *next,
                                 bool *took_next) {
  char name[LONGEST_OPTION];
  const char *value = split_option(word, name);
  const CliOption *option = option_named(call->command, name);
  if (!option) return refuse_option(call, name);
  if (!option->value)
    return value ? cli_refuse(call, "%s takes no value", name) : add_option(call, option, "");
  *took_next = !value && next && strncmp(next, "--", 2) != 0;
  if (*took_next) value = next;
  if (value && (*value || may_be_empty(option))) return add_option(call, option, value);
  return cli_refuse(call, "%s needs a value: %s", name, option->value);
}

/* An expression may start with a minus sign, and "-" is standard input. */
static bool looks_like_option(const char *word) {
  if (word[0] != '-') return false;
  if (word[1] == '-') return true;
  return isalpha((unsigned char)word[1]) && !strpbrk(word, " <>");
}

DimsatStatus parse_words(CliCall *call, int count, char **words) {
  bool options_ended = false;
  for (int i = 0; i < count; i++) {
    const char *next = i + 1 < count ? words[i + 1] : NULL;
    bool took_next = false;
    if (options_ended || !looks_like_option(words[i]))
      add_word(call, NULL, words[i]);
    else if (strcmp(words[i], "--") == 0)
      options_ended = true;
    else
      TRY(parse_option(call, words[i], next, &took_next));
    if (took_next) i++;
  }
  return DIMSAT_OK;
}
