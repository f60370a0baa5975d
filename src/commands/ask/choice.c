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
  if (!inquiry->question.symbolic)
    return run_fail(inquiry->run, DIMSAT_INVALID,
                    "only fits, size and certificate have a symbolic encoding");
  const char *names = fitting_family_at(0)->name;
  for (size_t i = 1; names && fitting_family_at(i); i++)
    names = arena_print(&inquiry->arena, "%s, %s", names, fitting_family_at(i)->name);
  if (!names) return DIMSAT_NO_MEMORY;
  return run_fail(inquiry->run, DIMSAT_INVALID,
                  "the symbolic encoding needs one of these families, with no domain, hypotheses, "
                  "subdomain or close_under: %s",
                  names);
}

/* Words of different lengths are points of no one domain, so nothing can be listed for them. */
static Status choose_for_any_length(Inquiry *inquiry) {
  const Description *description = &inquiry->description;
  if (description_is_plain_family(description))
    inquiry->fitted = fitting_family(description->family->name);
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

Status choose_method(Inquiry *inquiry, DimsatEncoding encoding) {
  const Description *description = &inquiry->description;
  if (!words_have_one_length(inquiry->words)) return choose_for_any_length(inquiry);
  inquiry->method = inquiry->question.listed;
  if (encoding == DIMSAT_LISTED) return DIMSAT_OK;
  if (inquiry->question.symbolic && description_is_plain_family(description))
    inquiry->fitted = fitting_family(description->family->name);
  if (!inquiry->fitted) return encoding == DIMSAT_SYMBOLIC ? refuse_symbolic(inquiry) : DIMSAT_OK;
  TRY(check_without_domain(inquiry));
  if (inquiry->asked->sample) {
    Sample sample;
    TRY(sample_parse(&inquiry->arena, inquiry->asked->sample, description_points(description),
                     &sample));
    TRY(inquiry_words_of(inquiry, sample, &inquiry->words));
  }
  /* `size` starts from the smallest concepts, and changes over when they get too many. */
  long m = inquiry->method->lists_by_size ? 0 : description->m;
  if (encoding == DIMSAT_SYMBOLIC || !is_small_enough_to_list(inquiry, m))
    inquiry->method = inquiry->question.symbolic;
  return DIMSAT_OK;
}
