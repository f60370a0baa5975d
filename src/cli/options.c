/* The shared options, and the parser. Options may come anywhere, as `--name value`, `--name=value`,
 * `-n 4` or `-n4`; everything after `--` is an argument. */
#include "cli/frame.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  unsigned group;
  Option option;
} SHARED[] = {
    {USES_CLASS, {"--family", "NAME", "a built-in family in place of a file", false}},
    {USES_CLASS, {"-n", "N", "the family's variables, word length or points", false}},
    {USES_CLASS, {"-m", "SIZE", "the largest size of a target", false}},
    {USES_CLASS, {"-M", "SIZE", "the largest size of a hypothesis (default: m)", false}},
    {USES_CLASS, {"--subdomain", "a,b", "keep only these points", false}},
    {USES_CLASS, {"--count", "K", "the number of concepts in a random class", false}},
    {USES_CLASS, {"--density", "P", "the chance of a 1 in it (default: 0.5)", false}},
    {USES_CLASS, {"--seed", "S", "its seed (default: 1)", false}},
    {USES_FORMAT, {"--format", "text|json|csv|latex", "how to write the result", false}},
    {USES_PROOF, {"--proof", "FILE", "write a proof for dimsat-check", false}},
    {USES_SHARD, {"--shard", "I/K", "do share I of K, for dimsat merge", false}},
    {USES_ENGINE, {"--engine", "auto|sat", "the fastest method, or SAT alone", false}},
    {USES_THREADS, {"--threads", "K", "use this many threads (default: one a core)", false}},
    {ALWAYS, {"--time", "SECONDS", "stop after this long, with what is known by then", false}},
    {ALWAYS, {"-o", "FILE", "write the result to a file, whole or not at all", false}},
    {ALWAYS, {"--quiet", NULL, "no notes and no progress line", false}},
};
enum { SHARED_COUNT = sizeof SHARED / sizeof *SHARED };

static const char *const ALIASES[][2] = {
    {"--output", "-o"}, {"-q", "--quiet"}, {"--measures", "--measure"}};

static bool has_own(const Command *command, const char *name) {
  for (const Option *option = command->options; option && option->name; option++)
    if (!strcmp(option->name, name)) return true;
  return false;
}

const Option *option_at(const Command *command, size_t index) {
  for (const Option *option = command->options; option && option->name; option++)
    if (!index--) return option;
  for (size_t i = 0; i < SHARED_COUNT; i++) {
    if (SHARED[i].group & ~(command->uses | ALWAYS) || has_own(command, SHARED[i].option.name))
      continue;
    if (!index--) return &SHARED[i].option;
  }
  return NULL;
}

const Option *option_named(const Command *command, const char *name) {
  for (size_t i = 0; i < sizeof ALIASES / sizeof *ALIASES; i++)
    if (!strcmp(name, ALIASES[i][0])) name = ALIASES[i][1];
  for (size_t i = 0;; i++) {
    const Option *option = option_at(command, i);
    if (!option || !strcmp(option->name, name)) return option;
  }
}

unsigned option_group(const Option *option) {
  for (size_t i = 0; i < SHARED_COUNT; i++)
    if (option == &SHARED[i].option) return SHARED[i].group;
  return 0;
}

DimsatStatus cli_refuse(Call *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(call->message, sizeof call->message, format, arguments);
  va_end(arguments);
  return DIMSAT_INVALID;
}

DimsatStatus refuse_unknown(Call *call, const char *what, const char *typed, const char *nearest) {
  if (nearest)
    return cli_refuse(call, "unknown %s \"%s\"; did you mean \"%s\"?", what, typed, nearest);
  return cli_refuse(call, "unknown %s \"%s\"", what, typed);
}

static DimsatStatus refuse_option(Call *call, const char *name) {
  for (const Command *const *other = COMMANDS; *other; other++)
    if (option_named(*other, name))
      return cli_refuse(call, "%s does not take %s", call->command->name, name);
  /* The dashes would make any two short names look alike. */
  const char *typed = name + strspn(name, "-"), *best = NULL, *nearest = NULL;
  const Option *option;
  for (size_t i = 0; (option = option_at(call->command, i)); i++) {
    const char *bare = option->name + strspn(option->name, "-");
    best = dimsat_nearer(typed, best, bare);
    if (best == bare) nearest = option->name;
  }
  return refuse_unknown(call, "option", name, nearest);
}

/* Finds `typed` in "a|b|c". */
static DimsatStatus choose(Call *call, const char *what, const char *choices, const char *typed,
                           size_t *out) {
  char words[256], *rest;
  snprintf(words, sizeof words, "%s", choices);
  const char *nearest = NULL;
  *out = 0;
  for (char *word = strtok_r(words, "|", &rest); word; word = strtok_r(NULL, "|", &rest), ++*out) {
    if (!strcmp(word, typed)) return DIMSAT_OK;
    nearest = dimsat_nearer(typed, nearest, word);
  }
  if (nearest)
    return cli_refuse(call, "unknown %s \"%s\"; did you mean \"%s\"? Choose from %s", what, typed,
                      nearest, choices);
  return cli_refuse(call, "unknown %s \"%s\"; choose from %s", what, typed, choices);
}

static DimsatStatus add_option(Call *call, const Option *option, const char *value) {
  for (size_t i = 0; i < call->given_count; i++)
    if (call->given[i].option == option && !option->repeats)
      return cli_refuse(call, "%s is given twice", option->name);
  size_t place;
  if (option->value && strchr(option->value, '|'))
    TRY(choose(call, option->name + strspn(option->name, "-"), option->value, value, &place));
  call->given[call->given_count++] = (Given){.option = option, .value = value};
  return DIMSAT_OK;
}

/* `next` is the following word or NULL. Sets `took_next` if that is the option's value. */
static DimsatStatus parse_option(Call *call, const char *word, const char *next, bool *took_next) {
  bool joined = word[1] != '-' && isdigit((unsigned char)word[2]);
  size_t length = joined ? 2 : strcspn(word, "=");
  const char *value = word[length] ? word + length + !joined : NULL;
  char name[64];
  snprintf(name, sizeof name, "%.*s", (int)length, word);
  const Option *option = option_named(call->command, name);
  if (!option) return refuse_option(call, name);
  if (!option->value)
    return value ? cli_refuse(call, "%s takes no value", name) : add_option(call, option, "");
  *took_next = !value;
  if (!value && next && strncmp(next, "--", 2) != 0) value = next;
  /* A script's list of words may turn out empty. */
  if (!value || (!*value && strcmp(option->value, "WORDS") != 0))
    return cli_refuse(call, "%s needs a value: %s", name, option->value);
  return add_option(call, option, value);
}

/* An expression may start with a minus sign, and "-" is standard input. */
static bool looks_like_option(const char *word) {
  if (word[0] != '-') return false;
  return word[1] == '-' || (isalpha((unsigned char)word[1]) && !strpbrk(word, " <>"));
}

/* Without --format, `-o table.csv` means CSV. */
static DimsatStatus infer_format(Call *call) {
  const Option *format = option_named(call->command, "--format");
  const char *path = cli_option(call, "-o"), *ending = path ? strrchr(path, '.') : NULL;
  if (!format || !ending || cli_option(call, "--shard")) return DIMSAT_OK;
  if (!strcmp(ending, ".png") || !strcmp(ending, ".pdf"))
    return cli_refuse(call, "%s writes no %s file; its formats are %s", call->command->name, ending,
                      format->value);
  const char *name = !strcmp(ending, ".tex")   ? "latex"
                     : !strcmp(ending, ".yml") ? "yaml"
                                               : ending + 1;
  /* It is no fault if the command has no such format, or if one was given. */
  if (!add_option(call, format, name)) cli_option(call, "--format");
  call->message[0] = '\0';
  return DIMSAT_OK;
}

DimsatStatus parse_words(Call *call, int count, char **words) {
  bool options_ended = false;
  for (int i = 0; i < count; i++) {
    bool took_next = false;
    if (options_ended || !looks_like_option(words[i]))
      call->given[call->given_count++] = (Given){.value = words[i]};
    else if (!strcmp(words[i], "--"))
      options_ended = true;
    else
      TRY(parse_option(call, words[i], i + 1 < count ? words[i + 1] : NULL, &took_next));
    i += took_next;
  }
  return infer_format(call);
}

const char *cli_option_at(Call *call, const char *name, size_t index) {
  const char *value = NULL;
  size_t seen = 0;
  for (size_t i = 0; i < call->given_count; i++) {
    Given *given = &call->given[i];
    if (!given->option || strcmp(given->option->name, name) != 0) continue;
    given->used = true;
    if (seen++ == index) value = given->value;
  }
  return value;
}

const char **cli_option_values(Call *call, const char *name, size_t *count) {
  for (*count = 0; cli_option_at(call, name, *count);) ++*count;
  const char **values = calloc(*count + 1, sizeof *values);
  for (size_t i = 0; values && i < *count; i++) values[i] = cli_option_at(call, name, i);
  return values;
}

const char *cli_option(Call *call, const char *name) { return cli_option_at(call, name, 0); }

size_t cli_choice(Call *call, const char *name) {
  const char *value = cli_option(call, name);
  size_t place = 0;
  if (value) choose(call, name, option_named(call->command, name)->value, value, &place);
  return place;
}

DimsatStatus cli_number(Call *call, const char *name, long least, long most, long *out) {
  const char *text = cli_option(call, name);
  if (!text) return DIMSAT_OK;
  char *end;
  errno = 0;
  long number = strtol(text, &end, 10);
  if (*end || errno || number < least || number > most)
    return cli_refuse(call, "%s takes a whole number from %ld to %ld, not \"%s\"", name, least,
                      most, text);
  *out = number;
  return DIMSAT_OK;
}

DimsatStatus cli_real(Call *call, const char *name, double *out) {
  const char *text = cli_option(call, name);
  if (!text) return DIMSAT_OK;
  char *end;
  double number = strtod(text, &end);
  if (*end || !isfinite(number) || number <= 0)
    return cli_refuse(call, "%s takes a number above 0, not \"%s\"", name, text);
  *out = number;
  return DIMSAT_OK;
}

static Given *next_argument(const Call *call) {
  for (size_t i = 0; i < call->given_count; i++)
    if (!call->given[i].option && !call->given[i].used) return &call->given[i];
  return NULL;
}

const char *cli_argument(Call *call) {
  Given *given = next_argument(call);
  if (given) given->used = true;
  return given ? given->value : NULL;
}

const char *cli_peek(const Call *call) {
  const Given *given = next_argument(call);
  return given ? given->value : NULL;
}

size_t cli_arguments_left(const Call *call) {
  size_t count = 0;
  for (size_t i = 0; i < call->given_count; i++)
    count += !call->given[i].option && !call->given[i].used;
  return count;
}

DimsatStatus cli_ready(Call *call) {
  for (size_t i = 0; i < call->given_count; i++) {
    const Given *given = &call->given[i];
    if (given->used) continue;
    if (!given->option) return cli_refuse(call, "unexpected argument \"%s\"", given->value);
    return cli_refuse(call, "%s does not apply here", given->option->name);
  }
  return DIMSAT_OK;
}
