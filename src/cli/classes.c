/* The CLASS argument: a file or a family, and then the options that override its keys. */
#include "cli/classes.h"
#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

DimsatStatus override_class(CliCall *call, const char *name) {
  /* A command's own option of the same name, such as its seed, says nothing about the class. */
  if (!option_group(option_named(call->command, name))) return DIMSAT_OK;
  const char *value = cli_option(call, name);
  if (!value) return DIMSAT_OK;
  bool is_flag = !*value;
  return dimsat_set(call->description, name + strspn(name, "-"), is_flag ? "yes" : value);
}

DimsatStatus override_encoding(CliCall *call) {
  const char *encoding = cli_option(call, "--encoding");
  if (!encoding && call->proof) encoding = "listed";
  return encoding ? dimsat_set(call->description, "encoding", encoding) : DIMSAT_OK;
}

void forget_class(CliCall *call) {
  dimsat_class_free(call->cls);
  dimsat_description_free(call->description);
  call->cls = NULL;
  call->description = NULL;
}

static bool is_family(const char *word) {
  const char *name, *summary;
  for (size_t i = 0; dimsat_family_info(i, &name, &summary); i++)
    if (!strcmp(word, name)) return true;
  return false;
}

/* A file that is not there may be an option's value without the option. */
static DimsatStatus read_class(CliCall *call, const char *path) {
  DimsatReading reading = {.header = cli_option(call, "--header"),
                           .names = cli_option(call, "--names")};
  DimsatStatus status = dimsat_read_with(call->run, path, &reading, &call->description);
  if (status != DIMSAT_IO) return status;
  if (is_family(path))
    return cli_refuse(call, "%s; for the family, write --family %s", dimsat_message(call->run),
                      path);
  if (strpbrk(path, "<=>") && option_named(call->command, "--claim"))
    return cli_refuse(call, "%s; a claim goes after --claim", dimsat_message(call->run));
  return status;
}

static bool reads_words(CliCall *call) { return cli_option(call, "--words"); }

/* With no bound, unions of intervals or boxes are all the sets, which nobody means by those names.
 * Only the question `size` has no use for a bound. */
static DimsatStatus require_bound(CliCall *call, const char *family) {
  if (strcmp(family, "intervals") != 0 && strcmp(family, "boxes") != 0) return DIMSAT_OK;
  const char *question = cli_peek(call);
  if (cli_option(call, "-m") || (question && !strcmp(question, "size"))) return DIMSAT_OK;
  return cli_refuse(
      call, "family %s needs -m: a concept is a union of at most m %s, so -m 1 gives single ones",
      family, family);
}

static DimsatStatus choose_family(CliCall *call, const char *family) {
  TRY(dimsat_family(call->run, family, &call->description));
  TRY(require_bound(call, family));
  if (!cli_option(call, "--edges") && !reads_words(call)) return DIMSAT_OK;
  TRY(override_class(call, "--header"));
  return override_class(call, "--names");
}

/* -n goes first, since it says what the vertices are. */
static DimsatStatus read_edges(CliCall *call) {
  if (!cli_option(call, "--edges")) return DIMSAT_OK;
  TRY(override_class(call, "-n"));
  return override_class(call, "--edges");
}

static DimsatStatus describe_without_sizes(CliCall *call) {
  forget_class(call);
  const char *family = cli_option(call, "--family");
  call->class_label = family ? family : cli_argument(call);
  if (!call->class_label) return cli_refuse(call, "give a class: a file, -, or --family NAME -n N");
  TRY(family ? choose_family(call, family) : read_class(call, call->class_label));
  const char *label = reads_words(call) ? cli_option(call, "--label") : NULL;
  if (label) TRY(dimsat_set(call->description, "label", label));
  TRY(override_class(call, "--open"));
  TRY(override_class(call, "--radius"));
  TRY(read_edges(call));
  TRY(override_class(call, "-k"));
  TRY(override_class(call, "--count"));
  TRY(override_class(call, "--density"));
  TRY(override_class(call, "--seed"));
  return override_class(call, "--subdomain");
}

DimsatStatus cli_description(CliCall *call, DimsatDescription **out) {
  TRY(describe_without_sizes(call));
  TRY(override_class(call, "-n"));
  TRY(override_class(call, "-m"));
  TRY(override_class(call, "-M"));
  if (out) *out = call->description;
  return DIMSAT_OK;
}

DimsatStatus read_range(CliCall *call, const char *name, DimsatRange *out) {
  const char *text = cli_option(call, name);
  if (!text || strspn(text, "0123456789") == strlen(text)) return DIMSAT_OK;
  char *dots;
  long first = strtol(text, &dots, 10);
  if (dots != text && strncmp(dots, "..", 2) == 0) {
    char *end;
    long last = strtol(dots + 2, &end, 10);
    *out = (DimsatRange){.varies = true, .first = first, .last = last};
    if (end != dots + 2 && !*end) return DIMSAT_OK;
  }
  return cli_refuse(call, "%s takes a number or a range such as 3..5, not \"%s\"", name, text);
}

DimsatStatus describe_with_ranges(CliCall *call, DimsatRanges *out) {
  *out = (DimsatRanges){0};
  TRY(read_range(call, "-n", &out->n));
  TRY(read_range(call, "-m", &out->m));
  TRY(read_range(call, "-M", &out->M));
  TRY(describe_without_sizes(call));
  if (!out->n.varies) TRY(override_class(call, "-n"));
  if (!out->m.varies) TRY(override_class(call, "-m"));
  if (!out->M.varies) TRY(override_class(call, "-M"));
  return DIMSAT_OK;
}

bool is_last_class(CliCall *call) {
  return !cli_arguments_left(call) || cli_option(call, "--family");
}

DimsatStatus cli_class(CliCall *call, const DimsatClass **out) {
  if (!call->cls) TRY(dimsat_list(call->description, &call->cls));
  *out = call->cls;
  return DIMSAT_OK;
}
