/* The lines are collected as the prose of a report. */
#include "commands/ask/header.h"

#include "class/automorphisms.h"
#include "commands/ask/answer.h"
#include <inttypes.h>

static void describe_source(Report *header, const Description *description) {
  const Parameters *parameters = &description->parameters;
  if (description->family)
    report_print(header, "class: family %s", description->family->name);
  else
    report_print(header, "class: %s", description->path);
  if (parameters->given & PARAMETER_N) report_print(header, ", n = %zu", parameters->n);
  if (parameters->given & PARAMETER_K) report_print(header, ", k = %zu", parameters->k);
  if (parameters->given & PARAMETER_COUNT) report_print(header, ", count = %zu", parameters->count);
  if (parameters->given & PARAMETER_DENSITY)
    report_print(header, ", density = %g", parameters->density);
  if (parameters->given & PARAMETER_SEED)
    report_print(header, ", seed = %" PRIu64, parameters->seed);
  if (parameters->given & PARAMETER_RADIUS)
    report_print(header, ", radius = %zu", parameters->radius);
  if (description->m != UNSET) report_print(header, ", m = %ld", description->m);
  if (description->M != UNSET) report_print(header, ", M = %ld", description->M);
  if (description->name) report_print(header, " (%s)", description->name);
  report_print(header, "\n");
}

static void describe_listing(Report *header, const Inquiry *inquiry) {
  const Class *cls = inquiry->cls;
  const char *hypotheses =
      cls->all_hypotheses ? "all" : report_text(header, "%zu", cls->hypotheses.count);
  report_print(header, "listed: %zu points, %zu targets, %s hypotheses, hash %016" PRIx64 "\n",
               cls->points, cls->targets.count, hypotheses, class_hash(cls));
  if (!inquiry->question.has_sample) return;
  const char *sample = sample_text(report_arena(header), inquiry->sample, cls->points);
  report_print(header, "sample: %s\n", report_checked(header, sample));
}

static void describe_words(Report *header, Words words) {
  report_print(header, "not listed; the sample is these %zu labelled words:\n", words.count);
  for (size_t i = 0; i < words.count; i++)
    report_print(header, "  %s %d\n", word_shown(words.at[i]).text, words.at[i].label);
}

/* Versions of nauty find different generators of one group, and so give different clauses. */
static void describe_symmetry(Report *header, const Inquiry *inquiry) {
  report_print(header, "symmetry breaking: %s", inquiry->options.break_symmetry ? "on" : "off");
  if (inquiry->symmetry) report_print(header, ", with generators from %s", automorphisms_library());
  report_print(header, "\n");
}

Status formula_header(Inquiry *inquiry, const char **out) {
  Report *header;
  TRY(report_new(inquiry->run, &header));
  report_print(header, "written by dimsat " DIMSAT_VERSION "\nsatisfiable exactly when %s\n",
               answer_text(header, &inquiry->question, ASK_YES, inquiry->asked->bound));
  describe_source(header, &inquiry->description);
  if (inquiry->cls)
    describe_listing(header, inquiry);
  else
    describe_words(header, inquiry->words);
  describe_symmetry(header, inquiry);
  *out = report_failed(header) ? NULL : arena_print(&inquiry->arena, "%s", report_prose(header));
  dimsat_report_free(header);
  return *out ? DIMSAT_OK : run_no_memory(inquiry->run);
}
