/* The ending of a file's name picks its format, or is refused if dimsat cannot write that. */
#include "cli/output.h"

#include "cli/options.h"
#include "cli/terminal.h"
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* What follows the last dot. Empty if there is none, or no path. */
static const char *ending_of(const char *path) {
  const char *dot = path ? strrchr(path, '.') : NULL;
  return dot ? dot + 1 : "";
}

const char *cli_ending_format(CliCall *call) {
  const CliOption *option = option_named(call->command, "--format");
  const char *format = ending_of(cli_option(call, "-o"));
  if (strcmp(format, "tex") == 0) format = "latex";
  if (strcmp(format, "yml") == 0) format = "yaml";
  return option && option_offers(option, format, NULL) ? format : NULL;
}

size_t cli_format(CliCall *call) {
  const char *implied = cli_ending_format(call);
  if (!implied || cli_option(call, "--format")) return cli_choice(call, "--format");
  size_t place = 0;
  option_offers(option_named(call->command, "--format"), implied, &place);
  return place;
}

/* The command that makes such a file from a pipe; NULL if the ending promises no compression. */
static const char *compressor_for(const char *path) {
  static const struct {
    const char *ending, *command;
  } COMPRESSORS[] = {{"gz", "gzip >"},   {"bz2", "bzip2 >"}, {"xz", "xz >"},    {"lzma", "lzma >"},
                     {"zst", "zstd >"},  {"zstd", "zstd >"}, {"lz4", "lz4 >"},  {"lz", "lzip >"},
                     {"br", "brotli >"}, {"zip", "zip >"},   {"tgz", "gzip >"}, {"7z", "7z a -si"}};
  for (size_t i = 0; i < LENGTH(COMPRESSORS); i++)
    if (strcasecmp(ending_of(path), COMPRESSORS[i].ending) == 0) return COMPRESSORS[i].command;
  return strcmp(ending_of(path), "Z") == 0 ? "compress >" : NULL;
}

static DimsatStatus check_endings(CliCall *call, const char *path) {
  const char *name = call->command->name;
  if (compressor_for(path))
    return cli_refuse(call,
                      "dimsat does not compress; leave out -o, and write: dimsat %s ... | %s %s",
                      name, compressor_for(path), path);
  if (compressor_for(call->proof))
    return cli_refuse(call,
                      "dimsat does not compress; write: dimsat %s ... -o RESULT --proof - | %s %s",
                      name, compressor_for(call->proof), call->proof);
  const CliOption *format = option_named(call->command, "--format");
  const char *ending = ending_of(path);
  bool is_image = strcasecmp(ending, "png") == 0 || strcasecmp(ending, "pdf") == 0;
  if (format && is_image)
    return cli_refuse(call, "%s writes no .%s file; its formats are %s", name, ending,
                      format->value);
  return DIMSAT_OK;
}

DimsatStatus cli_output_open(CliCall *call) {
  const char *path = cli_option(call, "-o");
  if (!path || (call->command->fills_folder && call->command->fills_folder(call))) path = "-";
  TRY(check_endings(call, path));
  /* The library compares the files, but lets two outputs share a terminal. */
  if (call->proof && strcmp(call->proof, path) == 0)
    return cli_refuse(call, "the proof and the result need different places; -o moves the result");
  return dimsat_output_open(call->run, path, &call->output);
}

DimsatStatus cli_output_close(CliCall *call, DimsatStatus status) {
  DimsatStatus closed = dimsat_output_close(call->output, call->reported ? DIMSAT_OK : status);
  call->output = NULL;
  return closed ? closed : status;
}

FILE *cli_stream(CliCall *call) {
  FILE *stream = dimsat_output_stream(call->output);
  if (isatty(fileno(stream))) terminal_clear(true);
  return stream;
}

DimsatStatus cli_report(CliCall *call, DimsatStatus status, DimsatReport *report) {
  if (!report) return status;
  terminal_allow_waiting();
  terminal_clear(false);
  DimsatStatus written =
      dimsat_report_write(report, call->format, dimsat_output_stream(call->output));
  dimsat_report_free(report);
  call->reported = !written;
  return written ? written : status;
}
