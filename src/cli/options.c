/* The shared options, and the parser. Options may come anywhere, as `--name value`, `--name=value`,
 * `-n 4` or `-n4`; everything after `--` is an argument. */
#include "cli/options.h"
#include "cli/commands.h"
#include "cli/parse.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  unsigned group;
  CliOption option;
} SHARED[] = {
    {USES_CLASS,
     {.name = "--family", .value = "NAME", .help = "a built-in family in place of a file"}},
    {USES_CLASS,
     {.name = "-n", .value = "N", .help = "the family's variables, word length or points"}},
    {USES_CLASS, {.name = "-m", .value = "SIZE", .help = "the largest size of a target"}},
    {USES_CLASS,
     {.name = "-M", .value = "SIZE", .help = "the largest size of a hypothesis (default: m)"}},
    {USES_CLASS, {.name = "--subdomain", .value = "a,b", .help = "keep only these points"}},
    {USES_CLASS,
     {.name = "--count", .value = "K", .help = "the number of concepts in a random class"}},
    {USES_CLASS,
     {.name = "--density", .value = "P", .help = "the chance of a 1 in it (default: 0.5)"}},
    {USES_CLASS, {.name = "--seed", .value = "S", .help = "its seed (default: 1)"}},
    {USES_FORMAT,
     {.name = "--format", .value = "text|json|csv|latex", .help = "how to write the result"}},
    {USES_PROOF, {.name = "--proof", .value = "FILE", .help = "write a proof for dimsat-check"}},
    {USES_SHARD, {.name = "--shard", .value = "I/K", .help = "do share I of K, for dimsat merge"}},
    {USES_ENGINE,
     {.name = "--engine", .value = "auto|sat", .help = "the fastest method, or SAT alone"}},
    {USES_THREADS,
     {.name = "--threads", .value = "K", .help = "use this many threads (default: one a core)"}},
    {ALWAYS,
     {.name = "--time",
      .value = "SECONDS",
      .help = "stop after this long, with what is known by then"}},
    {ALWAYS,
     {.name = "-o", .value = "FILE", .help = "write the result to a file, whole or not at all"}},
    {ALWAYS, {.name = "--quiet", .help = "no notes and no progress line"}},
};
enum { SHARED_COUNT = sizeof SHARED / sizeof *SHARED };

static const char *const ALIASES[][2] = {
    {"--output", "-o"}, {"-q", "--quiet"}, {"--measures", "--measure"}};

static bool has_own(const CliCommand *command, const char *name) {
  for (const CliOption *option = command->options; option && option->name; option++)
    if (!strcmp(option->name, name)) return true;
  return false;
}

const CliOption *option_at(const CliCommand *command, size_t index) {
  for (const CliOption *option = command->options; option && option->name; option++)
    if (!index--) return option;
  for (size_t i = 0; i < SHARED_COUNT; i++) {
    if (SHARED[i].group & ~(command->uses | ALWAYS) || has_own(command, SHARED[i].option.name))
      continue;
    if (!index--) return &SHARED[i].option;
  }
  return NULL;
}

const CliOption *option_named(const CliCommand *command, const char *name) {
  for (size_t i = 0; i < sizeof ALIASES / sizeof *ALIASES; i++)
    if (!strcmp(name, ALIASES[i][0])) name = ALIASES[i][1];
  for (size_t i = 0;; i++) {
    const CliOption *option = option_at(command, i);
    if (!option || !strcmp(option->name, name)) return option;
  }
}

unsigned option_group(const CliOption *option) {
  for (size_t i = 0; i < SHARED_COUNT; i++)
    if (option == &SHARED[i].option) return SHARED[i].group;
  return 0;
}

DimsatStatus cli_refuse(CliCall *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(call->message, sizeof call->message, format, arguments);
  va_end(arguments);
  return DIMSAT_INVALID;
}

DimsatStatus refuse_unknown(CliCall *call, const char *what, const char *typed,
                            const char *nearest) {
  if (nearest)
    return cli_refuse(call, "unknown %s \"%s\"; did you mean \"%s\"?", what, typed, nearest);
  return cli_refuse(call, "unknown %s \"%s\"", what, typed);
}

static DimsatStatus refuse_option(CliCall *call, const char *name) {
  for (const CliCommand *const *other = COMMANDS; *other; other++)
    if (option_named(*other, name))
      return cli_refuse(call, "%s does not take %s", call->command->name, name);
  /* The dashes would make any two short names look alike. */
  const char *typed = name + strspn(name, "-"), *best = NULL, *nearest = NULL;
  const CliOption *option;
  for (size_t i = 0; (option = option_at(call->command, i)); i++) {
    const char *bare = option->name + strspn(option->name, "-");
    best = dimsat_nearer(typed, best, bare);
    if (best == bare) nearest = option->name;
  }
  return refuse_unknown(call, "option", name, nearest);
}

/* Finds `typed` in "a|b|c". */
static DimsatStatus choose(CliCall *call, const char *what, const char *choices, const char *typed,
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

static DimsatStatus add_option(CliCall *call, const CliOption *option, const char *value) {
  for (size_t i = 0; i < call->given_count; i++)
    if (call->given[i].option == option && !option->repeats)
      return cli_refuse(call, "%s is given twice", option->name);
  size_t place;
  if (option->value && strchr(option->value, '|'))
    TRY(choose(call, option->name + strspn(option->name, "-"), option->value, value, &place));
  call->given[call->given_count++] = (CliWord){.option = option, .value = value};
  return DIMSAT_OK;
}

/* `next` is the following word or NULL. Sets `took_next` if that is the option's value. */
static DimsatStatus parse_option(CliCall *call, const char *word, const char *next,
                                 bool *took_next) {
  bool joined = word[1] != '-' && isdigit((unsigned char)word[2]);
  size_t length = joined ? 2 : strcspn(word, "=");
  const char *value = word[length] ? word + length + !joined : NULL;
  char name[64];
  snprintf(name, sizeof name, "%.*s", (int)length, word);
  const CliOption *option = option_named(call->command, name);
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
static DimsatStatus infer_format(CliCall *call) {
  const CliOption *format = option_named(call->command, "--format");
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

DimsatStatus parse_words(CliCall *call, int count, char **words) {
  bool options_ended = false;
  for (int i = 0; i < count; i++) {
    bool took_next = false;
    if (options_ended || !looks_like_option(words[i]))
      call->given[call->given_count++] = (CliWord){.value = words[i]};
    else if (!strcmp(words[i], "--"))
      options_ended = true;
    else
      TRY(parse_option(call, words[i], i + 1 < count ? words[i + 1] : NULL, &took_next));
    i += took_next;
  }
  return infer_format(call);
}

const char *cli_option_at(CliCall *call, const char *name, size_t index) {
  const char *value = NULL;
  size_t seen = 0;
  for (size_t i = 0; i < call->given_count; i++) {
    CliWord *given = &call->given[i];
    if (!given->option || strcmp(given->option->name, name) != 0) continue;
    given->used = true;
    if (seen++ == index) value = given->value;
  }
  return value;
}

const char **cli_option_values(CliCall *call, const char *name, size_t *count) {
  for (*count = 0; cli_option_at(call, name, *count);) ++*count;
  const char **values = calloc(*count + 1, sizeof *values);
  for (size_t i = 0; values && i < *count; i++) values[i] = cli_option_at(call, name, i);
  return values;
}

const char *cli_option(CliCall *call, const char *name) { return cli_option_at(call, name, 0); }

size_t cli_choice(CliCall *call, const char *name) {
  const char *value = cli_option(call, name);
  size_t place = 0;
  if (value) choose(call, name, option_named(call->command, name)->value, value, &place);
  return place;
}

DimsatStatus cli_number(CliCall *call, const char *name, long least, long most, long *out) {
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

DimsatStatus cli_real(CliCall *call, const char *name, double *out) {
  const char *text = cli_option(call, name);
  if (!text) return DIMSAT_OK;
  char *end;
  double number = strtod(text, &end);
  if (*end || !isfinite(number) || number <= 0)
    return cli_refuse(call, "%s takes a number above 0, not \"%s\"", name, text);
  *out = number;
  return DIMSAT_OK;
}

static CliWord *next_argument(const CliCall *call) {
  for (size_t i = 0; i < call->given_count; i++)
    if (!call->given[i].option && !call->given[i].used) return &call->given[i];
  return NULL;
}

const char *cli_argument(CliCall *call) {
  CliWord *given = next_argument(call);
  if (given) given->used = true;
  return given ? given->value : NULL;
}

const char *cli_peek(const CliCall *call) {
  const CliWord *given = next_argument(call);
  return given ? given->value : NULL;
}

size_t cli_arguments_left(const CliCall *call) {
  size_t count = 0;
  for (size_t i = 0; i < call->given_count; i++)
    count += !call->given[i].option && !call->given[i].used;
  return count;
}

DimsatStatus cli_ready(CliCall *call) {
  for (size_t i = 0; i < call->given_count; i++) {
    const CliWord *given = &call->given[i];
    if (given->used) continue;
    if (!given->option) return cli_refuse(call, "unexpected argument \"%s\"", given->value);
    return cli_refuse(call, "%s does not apply here", given->option->name);
  }
  return DIMSAT_OK;
}
