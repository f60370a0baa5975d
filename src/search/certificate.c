/* The implicit hitting-set method. A certificate must meet, for every target, the points where that
 * target disagrees with the sample. So the sets of the targets seen so far give a lower bound and a
 * candidate. If the oracle fits the candidate, it has shown another target. */
#include "search/certificate.h"

#include "search/hitting.h"

typedef struct {
  Run *run;
  const Oracle *oracle;
  Sample sample, part, certificate;
  Breadth *breadth;
  size_t words;
  HittingSolver *hitting;
  Word *row, *chosen, *agreed, *missed;
} Search;

/* Asks about the sample on `support`, and keeps a narrower certificate if this is one. */
static Status try_part(Search *search, const Word *support, bool *fits) {
  TRY(run_poll(search->run));
  sample_from_row(search->part, search->sample.labels, support, search->words);
  TRY(search->oracle->fit(search->oracle->context, search->part, search->row, fits));
  size_t breadth = sample_breadth(search->part, search->words);
  if (*fits || breadth >= search->breadth->upper) return DIMSAT_OK;
  search->breadth->upper = breadth;
  sample_copy(search->certificate, search->part, search->words);
  return DIMSAT_OK;
}

static void split_by_row(Search *search) {
  for (size_t w = 0; w < search->words; w++) {
    search->missed[w] = (search->row[w] ^ search->sample.labels[w]) & search->sample.support[w];
    search->agreed[w] = search->sample.support[w] & ~search->missed[w];
  }
}

/* Trades the last target for one whose disagreements are minimal, since a smaller set rules out
 * more candidates, and hands those to the hitting-set solver. */
static Status add_minimal_set(Search *search) {
  split_by_row(search);
  FOR_EACH_BIT (x, search->missed, search->words) {
    bool fits;
    bit_set(search->agreed, x);
    TRY(try_part(search, search->agreed, &fits));
    if (fits)
      split_by_row(search);
    else
      bit_clear(search->agreed, x);
  }
  return hitting_add(search->hitting, search->missed);
}

/* Drops each example that the certificate can do without. */
static Status shrink(Search *search) {
  FOR_EACH_BIT (x, search->certificate.support, search->words) {
    bool fits;
    bits_copy(search->chosen, search->certificate.support, search->words);
    bit_clear(search->chosen, x);
    TRY(try_part(search, search->chosen, &fits));
  }
  return DIMSAT_OK;
}

static Status narrow(Search *search, size_t limit) {
  Breadth *breadth = search->breadth;
  bool fits, found;
  TRY(try_part(search, search->sample.support, &fits));
  /* C is never empty, so it fits the empty sample. */
  breadth->lower = fits ? NONE : 1;
  if (fits) return DIMSAT_OK;
  TRY(shrink(search));
  while (limit == NONE ? breadth->lower < breadth->upper
                       : breadth->lower <= limit && limit < breadth->upper) {
    run_state(search->run, "narrowest certificate in [%zu, %zu]", breadth->lower, breadth->upper);
    TRY(hitting_within(search->hitting, breadth->lower, search->chosen, &found));
    if (!found) {
      breadth->lower++;
      continue;
    }
    TRY(try_part(search, search->chosen, &fits));
    if (fits) TRY(add_minimal_set(search));
  }
  return DIMSAT_OK;
}

static Status prepare(Arena *arena, Search *search) {
  size_t points = search->oracle->points;
  Rows sets;
  TRY(rows_new(arena, points, 4, &sets));
  search->words = sets.words;
  search->row = rows_at(&sets, 0);
  search->chosen = rows_at(&sets, 1);
  search->agreed = rows_at(&sets, 2);
  search->missed = rows_at(&sets, 3);
  TRY(sample_new(arena, points, &search->part));
  return hitting_new(arena, points, &search->hitting);
}

Status certificate_search(Run *run, const Oracle *oracle, Sample sample, size_t limit,
                          Sample certificate, Breadth *breadth) {
  *breadth = (Breadth){1, NONE};
  Search search = {.run = run,
                   .oracle = oracle,
                   .sample = sample,
                   .certificate = certificate,
                   .breadth = breadth};
  Arena arena = arena_open(run);
  Status status = prepare(&arena, &search);
  if (!status) status = narrow(&search, limit);
  arena_close(&arena);
  return status;
}
