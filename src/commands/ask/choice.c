/* A family's name says whether it has representations, and its parameters how large it is. */
#include "commands/ask/choice.h"

#include "base/tuning/questions.h"

bool is_small_enough_to_list(const Inquiry *inquiry, long m) {
  const Description *description = &inquiry->description;
  if (description->parameters.n > MOST_LISTED_VARIABLES) return false;
  double labels =
      description_most_concepts(description, m) * (double)description_points(description);
  return labels <= MOST_LISTED_LABELS;
}

/* Labelled words need no domain, so its size is not held against them. */
static Status check_without_domain(const Inquiry *inquiry) {
  Description shortened = inquiry->description;
  if (inquiry_has_words(inquiry))
    shortened.parameters.n = MIN(shortened.parameters.n, (size_t)MOST_LISTED_VARIABLES);
  return description_check(&shortened);
}

static Status refuse_symbolic(Inquiry *inquiry) {
  if (inquiry->question.symbolic) return refuse_symbolic_encoding(inquiry->run);
  return run_fail(inquiry->run, DIMSAT_INVALID,
                  "only fits, size, certificate and the measures have a symbolic encoding");
}

/* Words of different lengths are points of no one domain, so nothing can be listed for them. */
static Status choose_for_any_length(Inquiry *inquiry) {
  const Description *description = &inquiry->description;
  inquiry->fitted = description_representations(description);
  if (!fitting_takes_any_length(inquiry->fitted))
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "the words must all have one length, of at least 1; only the families dfa and "
                    "nfa take others, with no domain, hypotheses, subdomain or close_under");
  if (!inquiry->question.symbolic || inquiry->asked->encoding == DIMSAT_LISTED)
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "words of different lengths, and the empty word, have no listed class; they "
                    "serve only for fits, size and certificate, in the symbolic encoding");
  Description any_domain = *description;
  any_domain.parameters.n = 1;
  any_domain.parameters.given |= PARAMETER_N;
  TRY(description_check(&any_domain));
  inquiry->method = inquiry->question.symbolic;
  return DIMSAT_OK;
}

/* The targets are listed in any case, and the listing decides about the hypotheses. */
static Status choose_for_measure(Inquiry *inquiry, DimsatEncoding encoding) {
  const Measure *measure = inquiry->question.measure;
  inquiry->class_use.encoding = encoding;
  if (measure_needs_listed_h(measure)) inquiry->class_use.needs_list = measure->name;
  if (inquiry->wants_proof) inquiry->class_use.needs_list = "a proof";
  return DIMSAT_OK;
}

Status choose_method(Inquiry *inquiry, DimsatEncoding encoding) {
  const Description *description = &inquiry->description;
  if (!words_have_one_length(inquiry->words)) return choose_for_any_length(inquiry);
  inquiry->method = inquiry->question.listed;
  if (encoding == DIMSAT_LISTED) return DIMSAT_OK;
  if (inquiry->question.measure) return choose_for_measure(inquiry, encoding);
  if (inquiry->question.symbolic) inquiry->fitted = description_representations(description);
  if (!inquiry->fitted) return encoding == DIMSAT_SYMBOLIC ? refuse_symbolic(inquiry) : DIMSAT_OK;
  TRY(check_without_domain(inquiry));
  if (inquiry->asked->sample) {
    Sample sample;
    TRY(sample_parse(&inquiry->arena, inquiry->asked->sample, description_points(description),
                     &sample));
    TRY(words_of_sample(&inquiry->arena, sample, description->parameters.n, &inquiry->words));
  }
  /* `size` starts from the smallest concepts, and changes over when they get too many. */
  long m = inquiry->method->lists_by_size ? 0 : description->m;
  if (encoding == DIMSAT_SYMBOLIC || !is_small_enough_to_list(inquiry, m))
    inquiry->method = inquiry->question.symbolic;
  return DIMSAT_OK;
}
