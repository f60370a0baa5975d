/* The CLASS argument. */
#include "cli/classes.h"
#include "cli/options.h"

#include <string.h>

DimsatStatus override_class(CliCall *call, const char *name) {
  /* A command's own option of the same name, such as its seed, says nothing about the class. */
  if (!option_group(option_named(call->command, name))) return DIMSAT_OK;
  const char *value = cli_option(call, name);
  return value ? dimsat_set(call->description, name + strspn(name, "-"), value) : DIMSAT_OK;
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
  DimsatStatus status = dimsat_read(call->run, path, &call->description);
  if (status != DIMSAT_IO) return status;
  if (is_family(path))
    return cli_refuse(call, "%s; for the family, write --family %s", dimsat_message(call->run),
                      path);
  if (strpbrk(path, "<=>") && option_named(call->command, "--claim"))
    return cli_refuse(call, "%s; a claim goes after --claim", dimsat_message(call->run));
  return status;
}

DimsatStatus describe_without_sizes(CliCall *call) {
  forget_class(call);
  const char *family = cli_option(call, "--family");
  call->class_label = family ? family : cli_argument(call);
  if (!call->class_label) return cli_refuse(call, "give a class: a file, -, or --family NAME -n N");
  TRY(family ? dimsat_family(call->run, family, &call->description)
             : read_class(call, call->class_label));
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

DimsatStatus cli_class(CliCall *call, const DimsatClass **out) {
  if (!call->cls) TRY(dimsat_list(call->description, &call->cls));
  *out = call->cls;
  return DIMSAT_OK;
}
