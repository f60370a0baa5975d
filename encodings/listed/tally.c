/* The points are halved again and again, and every distinct pattern that the targets show on a part
 * gets a tally. Targets that agree on a part share it, and with it what the solver learns. */
#include "encodings/listed/tally.h"

/* The distinct halves of some patterns, and for each pattern which of them it has. */
typedef struct {
  RowSet patterns;
  size_t *index;
  Tally *tallies;
} Half;

static Status tally_patterns(const Formula *formula, const Rows *patterns, size_t first,
                             bool refuted, Tally *tallies);

/* Wide patterns are cut between words, and narrow ones in the middle. */
static size_t cut_of(const Rows *patterns) {
  return patterns->words > 1 ? patterns->words / 2 * WORD_BITS : patterns->width / 2;
}

static Status tally_half(Arena *scratch, const Formula *formula, const Rows *patterns, size_t first,
                         size_t from, size_t width, Half *half) {
  half->patterns = rowset_empty(width);
  half->index = NEW(scratch, size_t, patterns->count);
  if (!half->index) return DIMSAT_NO_MEMORY;
  for (size_t r = 0; r < patterns->count; r++) {
    if (r % 4096 == 4095) TRY(run_poll(scratch->run));
    const Word *part = rows_at(patterns, r) + from / WORD_BITS;
    Word narrow = *part >> from % WORD_BITS & (word_bit(width) - 1);
    TRY(rowset_add(scratch, &half->patterns, patterns->words > 1 ? part : &narrow,
                   half->index + r));
  }
  half->tallies = NEW(scratch, Tally, half->patterns.rows.count);
  if (!half->tallies) return DIMSAT_NO_MEMORY;
  return tally_patterns(formula, &half->patterns.rows, first + from, false, half->tallies);
}

static Tally add_tallies(Cnf *cnf, Tally a, Tally b, Literal once) {
  Literal twice = cnf_fresh(cnf);
  CLAUSE(cnf, -a.once, once);
  CLAUSE(cnf, -b.once, once);
  CLAUSE(cnf, -once, a.once, b.once);
  CLAUSE(cnf, -a.twice, twice);
  CLAUSE(cnf, -b.twice, twice);
  CLAUSE(cnf, -a.once, -b.once, twice);
  return (Tally){once, twice};
}

static Status tally_halves(Arena *scratch, const Formula *formula, const Rows *patterns,
                           size_t first, bool refuted, Tally *tallies) {
  Cnf *cnf = formula->cnf;
  size_t cut = cut_of(patterns);
  Half left, right;
  TRY(tally_half(scratch, formula, patterns, first, 0, cut, &left));
  TRY(tally_half(scratch, formula, patterns, first, cut, patterns->width - cut, &right));
  for (size_t r = 0; r < patterns->count && !cnf->status; r++)
    tallies[r] = add_tallies(cnf, left.tallies[left.index[r]], right.tallies[right.index[r]],
                             refuted ? LITERAL_TRUE : cnf_fresh(cnf));
  return cnf->status;
}

/* The patterns lie on the points from `first` on. */
static Status tally_patterns(const Formula *formula, const Rows *patterns, size_t first,
                             bool refuted, Tally *tallies) {
  if (patterns->width == 1) {
    for (size_t r = 0; r < patterns->count; r++)
      tallies[r] = (Tally){formula->examples[example_of(first, !bit_get(rows_at(patterns, r), 0))],
                           LITERAL_FALSE};
    return DIMSAT_OK;
  }
  Arena scratch = arena_open(formula->cnf->arena->run);
  Status status = tally_halves(&scratch, formula, patterns, first, refuted, tallies);
  arena_close(&scratch);
  return status;
}

Status tally_targets(const Formula *formula, bool all_refuted, Tally **out) {
  const Rows *targets = &formula->cls->targets;
  *out = cnf_alloc(formula->cnf, targets->count, sizeof **out);
  return *out ? tally_patterns(formula, targets, 0, all_refuted, *out) : formula->cnf->status;
}

void tally_fit_flips(const Formula *formula, const Tally *tallies) {
  const Rows *targets = &formula->cls->targets;
  Cnf *cnf = formula->cnf;
  for (Example e = 0; e < 2 * targets->width && !cnf->status; e++) {
    cnf_add(cnf, -formula->examples[e]);
    for (size_t c = 0; c < targets->count; c++)
      if (bit_get(rows_at(targets, c), example_point(e)) != example_label(e))
        cnf_add(cnf, -tallies[c].twice);
    cnf_end(cnf);
  }
}
