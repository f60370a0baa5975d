/* Certificates in a sample of a listed class: within a breadth, or a narrowest one. A part of
 * the sample is a certificate exactly when its points meet each set on which a target disagrees
 * with the sample, so this is a hitting-set problem. */
#include "commands/ask/answer.h"
#include "commands/ask/solve.h"

#include "encodings/listed/certificate.h"
#include "search/hitting.h"

static Status take_certificate(Inquiry *inquiry, const Word *points) {
  const Class *cls = inquiry->cls;
  TRY(sample_new(&inquiry->arena, cls->points, &inquiry->certificate));
  sample_from_row(inquiry->certificate, inquiry->sample.labels, points, cls->words);
  inquiry->upper = bits_count(points, cls->words);
  return DIMSAT_OK;
}

static Status load_disagreements(Inquiry *inquiry, HittingSolver **hitting, Word **chosen) {
  *chosen = NEW(&inquiry->arena, Word, inquiry->cls->words);
  if (!*chosen) return DIMSAT_NO_MEMORY;
  TRY(hitting_new(&inquiry->arena, inquiry->cls->points, hitting));
  return hitting_add_disagreements(*hitting, &inquiry->cls->targets, inquiry->sample, NONE);
}

static Status find_within(Inquiry *inquiry) {
  HittingSolver *hitting;
  Word *chosen;
  bool found;
  TRY(load_disagreements(inquiry, &hitting, &chosen));
  TRY(hitting_within(hitting, MIN(inquiry->bound, inquiry->cls->points), chosen, &found));
  if (found) TRY(take_certificate(inquiry, chosen));
  inquiry->answer = answer_of(found);
  return DIMSAT_OK;
}

static Status find_narrowest(Inquiry *inquiry) {
  HittingSolver *hitting;
  Word *chosen;
  size_t breadth;
  inquiry->lower = 1;
  TRY(load_disagreements(inquiry, &hitting, &chosen));
  Status status = hitting_smallest(hitting, 0, chosen, &breadth);
  if (breadth != NONE) TRY(take_certificate(inquiry, chosen));
  if (!status) inquiry->lower = breadth;
  return status;
}

static Status encode_any(Inquiry *inquiry, Cnf *cnf) {
  return encode_certificate(cnf, inquiry->cls, inquiry->sample, inquiry->symmetry,
                            &inquiry->formula);
}

static Status encode_within(Inquiry *inquiry, Cnf *cnf) {
  TRY(encode_any(inquiry, cnf));
  CLAUSE(cnf, inquiry->formula.bound(&inquiry->formula, inquiry->bound));
  return cnf->status;
}

static Status solve_narrowest(Inquiry *inquiry) {
  inquiry->lower = 1;
  return solve_least_bound(inquiry, encode_any, inquiry->cls->points);
}

static Status decode_certificate(Inquiry *inquiry, Model model) {
  TRY(inquiry_decode_sample(inquiry, model, &inquiry->certificate));
  inquiry->upper = sample_breadth(inquiry->certificate, inquiry->cls->words);
  return DIMSAT_OK;
}

static Status find_symmetry(Inquiry *inquiry, double seconds, SymmetryGroup *out) {
  return certificate_symmetry(&inquiry->arena, inquiry->cls, inquiry->sample, seconds, out);
}

static bool check_certificate(const Inquiry *inquiry, Arena *scratch) {
  (void)scratch;
  const Class *cls = inquiry->cls;
  Sample certificate = inquiry->certificate;
  if (!certificate.support) {
    if (inquiry->answer == ASK_YES) return false;
    bool claims_none_at_all = inquiry->lower == NONE;
    return !claims_none_at_all || rows_fit(&cls->targets, inquiry->sample) != NONE;
  }
  if (!sample_within(certificate, inquiry->sample, cls->words)) return false;
  if (rows_fit(&cls->targets, certificate) != NONE) return false;
  size_t breadth = sample_breadth(certificate, cls->words);
  return breadth == inquiry->upper && breadth <= inquiry->bound;
}

static void explain_certificate(Inquiry *inquiry) {
  if (inquiry->certificate.support) {
    explain_sample(inquiry, "certificate", "no target fits", inquiry->certificate);
  } else if (inquiry->answer == ASK_NO) {
    size_t target = rows_fit(&inquiry->cls->targets, inquiry->sample);
    if (target != NONE) explain_concept(inquiry, "a target fits the whole sample", target);
  }
}

static Statement state_certificate(const Inquiry *inquiry) {
  Statement statement = {.kind = STATEMENT_CERTIFICATE,
                         .lower = inquiry->lower,
                         .upper = inquiry->upper,
                         .sample = inquiry->sample};
  if (rows_fit(&inquiry->cls->targets, inquiry->sample) != NONE)
    statement.kind = STATEMENT_FITS;
  else if (inquiry->answer == ASK_NO)
    statement.lower = inquiry->bound + 1;
  return statement;
}

const AskMethod CERTIFICATE_WITHIN = {.answer = find_within,
                                      .answer_by_sat = solve_formula,
                                      .encode = encode_within,
                                      .decode = decode_certificate,
                                      .symmetry = find_symmetry,
                                      .check = check_certificate,
                                      .explain = explain_certificate,
                                      .statement = state_certificate};

const AskMethod NARROWEST_CERTIFICATE = {.answer = find_narrowest,
                                         .answer_by_sat = solve_narrowest,
                                         .decode = decode_certificate,
                                         .symmetry = find_symmetry,
                                         .check = check_certificate,
                                         .explain = explain_certificate,
                                         .statement = state_certificate};
