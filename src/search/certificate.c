/* The implicit hitting-set method. A certificate must meet, for every target, the points where that
 * target disagrees with the sample. So the sets of the targets seen so far give a lower bound and a
 * candidate. If the oracle fits the candidate, it has shown another target. */
#include "search/certificate.h"

#include "search/hitting.h"

typedef struct {
  Run *run;
  const Oracle *oracle;
  size_t words;
  Sample sample;
  Sample certificate; /* the narrowest so far */
  Breadth *breadth;
  HittingSolver *hitting;
  Sample asked;           /* the subsample that the oracle got last */
  Word *target;           /* the last that it showed */
  Word *agreed, *refuted; /* the sample's points, split by whether that target agrees */
  Word *candidate;        /* points */
} CertificateSearch;

/* Asks about the sample on `support`, and keeps a narrower certificate if this is one. */
static Status ask_oracle(CertificateSearch *search, const Word *support, bool *fits) {
  TRY(run_poll(search->run));
  sample_from_row(search->asked, search->sample.labels, support, search->words);
  TRY(search->oracle->fit(search->oracle->context, search->asked, search->target, fits));
  size_t breadth = sample_breadth(search->asked, search->words);
  if (*fits || breadth >= search->breadth->upper) return DIMSAT_OK;
  search->breadth->upper = breadth;
  sample_copy(search->certificate, search->asked, search->words);
  return DIMSAT_OK;
}

static void split_by_target(CertificateSearch *search) {
  for (size_t w = 0; w < search->words; w++) {
    search->refuted[w] = sample_disagreements(search->sample, search->target, w);
    search->agreed[w] = search->sample.support[w] & ~search->refuted[w];
  }
}

/* Trades the last target for one whose disagreements are minimal, since a smaller set rules out
 * more candidates, and hands those to the hitting-set solver. */
static Status add_minimal_set(CertificateSearch *search) {
  split_by_target(search);
  FOR_EACH_BIT (x, search->refuted, search->words) {
    bool fits;
    bit_set(search->agreed, x);
    TRY(ask_oracle(search, search->agreed, &fits));
    if (fits)
      split_by_target(search);
    else
      bit_clear(search->agreed, x);
  }
  return hitting_add(search->hitting, search->refuted);
}

/* Drops each example that the certificate can do without. */
static Status make_minimal(CertificateSearch *search) {
  FOR_EACH_BIT (x, search->certificate.support, search->words) {
    bool fits;
    bits_copy(search->candidate, search->certificate.support, search->words);
    bit_clear(search->candidate, x);
    TRY(ask_oracle(search, search->candidate, &fits));
  }
  return DIMSAT_OK;
}

static bool is_settled(Breadth breadth, size_t limit) {
  if (limit == NONE) return breadth.lower >= breadth.upper;
  return breadth.lower > limit || breadth.upper <= limit;
}

static Status narrow_breadth(CertificateSearch *search, size_t limit) {
  Breadth *breadth = search->breadth;
  bool fits;
  TRY(ask_oracle(search, search->sample.support, &fits));
  if (fits) {
    breadth->lower = NONE;
    return DIMSAT_OK;
  }
  TRY(make_minimal(search));
  while (!is_settled(*breadth, limit)) {
    run_state(search->run, "narrowest certificate in [%zu, %zu]", breadth->lower, breadth->upper);
    bool found;
    TRY(hitting_within(search->hitting, breadth->lower, search->candidate, &found));
    if (!found) {
      breadth->lower++;
      continue;
    }
    TRY(ask_oracle(search, search->candidate, &fits));
    if (fits) TRY(add_minimal_set(search));
  }
  return DIMSAT_OK;
}

static Status allocate(Arena *arena, CertificateSearch *search) {
  search->target = NEW(arena, Word, search->words);
  search->agreed = NEW(arena, Word, search->words);
  search->refuted = NEW(arena, Word, search->words);
  search->candidate = NEW(arena, Word, search->words);
  if (!search->target || !search->agreed || !search->refuted || !search->candidate)
    return DIMSAT_NO_MEMORY;
  TRY(sample_new(arena, search->oracle->points, &search->asked));
  return hitting_new(arena, search->oracle->points, &search->hitting);
}

Status certificate_search(Run *run, const Oracle *oracle, Sample sample, size_t limit,
                          Sample certificate, Breadth *breadth) {
  /* C is never empty, so it fits the empty sample. */
  *breadth = (Breadth){.lower = 1, .upper = NONE};
  CertificateSearch search = {.run = run,
                              .oracle = oracle,
                              .words = words_for(oracle->points),
                              .sample = sample,
                              .certificate = certificate,
                              .breadth = breadth};
  Arena arena = arena_open(run);
  Status status = allocate(&arena, &search);
  if (!status) status = narrow_breadth(&search, limit);
  arena_close(&arena);
  return status;
}
