/* Proofs as text in memory. Everything returned lives as long as the arena. */
#ifndef DIMSAT_TESTS_PROOFS_H
#define DIMSAT_TESTS_PROOFS_H

#include "check/verdict.h"
#include "measures/statement.h"
#include "tests/support/harness.h"

/* The measures that have proofs. */
static inline MeasureList provable(void) { return measures_where(proof_covers); }

/* Whether a compression size of this class takes too long for a test that repeats it. */
static inline bool is_slow_compression(const Measure *measure, const Class *cls) {
  bool is_tiny = cls->points <= 4 && cls->targets.count <= 8;
  return measure->group == MEASURES_OF_COMPRESSION && !is_tiny;
}

/* Computes the measure, and states its value. */
Statement computed(Analysis *analysis, const char *measure);
/* An analysis does not look for the symmetries of a very small class, unless it is given them. */
void give_all_symmetries(Analysis *analysis);
Status proof_text(Arena *arena, Analysis *analysis, const Statement *statements, size_t count,
                  char **text);
/* `said` is all that the checker printed. */
Verdict check_text(Arena *arena, const char *text, size_t length, const char **said);
/* Whether brute force confirms each line that the checker printed for an accepted proof. Claims
 * about a class that is too large for brute force pass. */
bool claims_are_true(Arena *arena, const char *proof, const char *said);

#endif
