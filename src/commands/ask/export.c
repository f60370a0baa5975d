/* A question as a file for another solver, and that solver's output as an answer. */
#include "commands/ask/question.h"

#include <stdlib.h>

static Status write_formula(void *context, Cnf *cnf) {
  Inquiry *inquiry = context;
  return inquiry->method->encode(inquiry, cnf);
}

static Status refuse_without_formula(Inquiry *inquiry) {
  const char *why = NULL;
  if (!inquiry->question->no)
    why = "a formula answers yes or no: use fits with -m, or certificate with --breadth";
  else if (!inquiry->method->encode)
    why = "of the questions in the symbolic encoding, only fits is a plain CNF";
  else if (inquiry->options.quantified && !bounds_certificates(inquiry))
    why = "only cdim and sdim need quantifiers; leave out --format qdimacs";
  return why ? run_fail(inquiry->run, DIMSAT_INVALID, "%s", why) : DIMSAT_OK;
}

static Status prepare(Inquiry *inquiry, const DimsatCnfOptions *options, Export *out) {
  inquiry->options = *options;
  *out = (Export){.write = write_formula,
                  .context = inquiry,
                  .prefix = options->quantified ? &inquiry->prefix : NULL,
                  .shuffle = options->shuffle,
                  .seed = options->seed};
  TRY(inquiry_read(inquiry, inquiry->asked->encoding ? inquiry->asked->encoding : DIMSAT_LISTED));
  TRY(refuse_without_formula(inquiry));
  if (inquiry->fitted) return DIMSAT_OK;
  TRY(inquiry_list(inquiry, inquiry->description.m, inquiry->description.M));
  /* No time limit, which would make the bytes depend on the machine. */
  return options->break_symmetry ? inquiry_find_symmetry(inquiry, 0) : DIMSAT_OK;
}

static void describe_source(const Description *description, FILE *header) {
  if (description->family)
    fprintf(header, "class: family %s", description->family->name);
  else
    fprintf(header, "class: %s", description->path);
  const Parameters *parameters = &description->parameters;
  if (parameters->given & PARAMETER_N) fprintf(header, ", n = %zu", parameters->n);
  if (parameters->given & PARAMETER_COUNT) fprintf(header, ", count = %zu", parameters->count);
  if (parameters->given & PARAMETER_DENSITY) fprintf(header, ", density = %g", parameters->density);
  if (parameters->given & PARAMETER_SEED)
    fprintf(header, ", seed = %llu", (unsigned long long)parameters->seed);
  if (description->m != UNSET) fprintf(header, ", m = %ld", description->m);
  if (description->M != UNSET) fprintf(header, ", M = %ld", description->M);
  if (description->name) fprintf(header, " (%s)", description->name);
  fputc('\n', header);
}

static void describe_listing(const Class *cls, FILE *header) {
  fprintf(header, "listed: %zu points, %zu targets, ", cls->points, cls->targets.count);
  if (cls->all_hypotheses)
    fputs("all", header);
  else
    fprintf(header, "%zu", cls->hypotheses.count);
  fprintf(header, " hypotheses, hash %016llx\n", (unsigned long long)class_hash(cls));
}

static Status describe_sample(Inquiry *inquiry, FILE *header) {
  if (!inquiry->cls) {
    Words words = inquiry->words;
    fprintf(header, "not listed; the sample is these %zu labelled words:\n", words.count);
    for (size_t i = 0; i < words.count; i++)
      fprintf(header, "  %s %d\n", word_shown(words.at[i]).text, words.at[i].label);
  } else if (inquiry->question->has_sample) {
    const char *text = sample_text(&inquiry->arena, inquiry->sample, inquiry->cls->points);
    if (!text) return DIMSAT_NO_MEMORY;
    fprintf(header, "sample: %s\n", text);
  }
  return DIMSAT_OK;
}

static Status describe(Inquiry *inquiry, FILE *header) {
  const char *claim = inquiry_claim(inquiry, ANSWER_YES);
  if (!claim) return DIMSAT_NO_MEMORY;
  fprintf(header, "written by dimsat " DIMSAT_VERSION "\nsatisfiable exactly when %s\n", claim);
  describe_source(&inquiry->description, header);
  if (inquiry->cls) describe_listing(inquiry->cls, header);
  TRY(describe_sample(inquiry, header));
  fprintf(header, "symmetry breaking: %s\n", inquiry->options.break_symmetry ? "on" : "off");
  return DIMSAT_OK;
}

static Status export_to(Inquiry *inquiry, const DimsatCnfOptions *options, FILE *stream) {
  Export export;
  TRY(prepare(inquiry, options, &export));
  char *text = NULL;
  size_t length;
  FILE *header = open_memstream(&text, &length);
  if (!header) return run_no_memory(inquiry->run);
  Status status = describe(inquiry, header);
  if (fclose(header) && !status) status = run_no_memory(inquiry->run);
  export.header = text;
  if (!status) status = dimacs_write(inquiry->run, &export, stream);
  free(text);
  return status;
}

Status dimsat_cnf_write(const Description *description, const DimsatQuestion *question,
                        const DimsatCnfOptions *options, FILE *stream) {
  Inquiry inquiry = inquiry_open(description, question);
  Status status = export_to(&inquiry, options, stream);
  inquiry_close(&inquiry);
  return status;
}

static Status decode_file(Inquiry *inquiry, const DimsatCnfOptions *options, const char *path,
                          Report **out) {
  Export export;
  Solved solved;
  Model model;
  TRY(prepare(inquiry, options, &export));
  TRY(dimacs_read_answer(&inquiry->arena, &export, path, &solved, &model));
  if (solved != SOLVED_UNKNOWN) inquiry->answer = answer_of(solved == SOLVED_SAT);
  if (solved == SOLVED_SAT) {
    TRY(inquiry->method->decode(inquiry, model));
    if (inquiry->method->check && !inquiry->method->check(inquiry))
      return run_fail(inquiry->run, DIMSAT_INVALID, "%s: the assignment describes no valid witness",
                      path);
  }
  TRY(inquiry_report(inquiry, out));
  report_put(*out, report_data(*out), "checked", json_boolean(solved == SOLVED_SAT));
  if (solved == SOLVED_UNSAT)
    report_print(*out, "  (the solver's verdict, which is not checked)\n");
  return DIMSAT_OK;
}

Status dimsat_cnf_decode(const Description *description, const DimsatQuestion *question,
                         const DimsatCnfOptions *options, const char *path, Report **out) {
  *out = NULL;
  Inquiry inquiry = inquiry_open(description, question);
  Status status = decode_file(&inquiry, options, path, out);
  inquiry_close(&inquiry);
  return status;
}
