/* Tuning of the searches for small representations. None of it changes a size or a breadth, but it
 * may change which representation is shown. A step is about ten nanoseconds of work. */
#ifndef DIMSAT_BASE_TUNING_FITTING_H
#define DIMSAT_BASE_TUNING_FITTING_H

enum {
  /* The steps of one turn. The exact method goes first, and about 0.1 s is enough for an easy task,
   * which so never pays for the heuristic. After that the heuristic gets a quarter of the time. */
  FITTING_EXACT_TURN = 3 << 22,
  FITTING_HEURISTIC_TURN = 1 << 22,
  /* For a concept or a sample in a witness, which should take longer to read than to make. */
  FITTING_BRIEF_STEPS = 1 << 20,
  /* One turn of the SAT solver, whose work is not counted in steps. It is to last about as long. */
  FITTING_SAT_TURN_CONFLICTS = 2000,

  /* A method starts with this many words of a larger sample. A step costs time in proportion to the
   * words, and a thousand usually force the sizes that are within reach. */
  FITTING_FIRST_WORDS = 1024,
  /* The exact method doubles its words after this many steps for each of them. Starting again
   * wastes its work so far, so it waits until the search is clearly not a short one. */
  FITTING_STEPS_PER_WORD = 1 << 16,

  /* The search for a certificate starts with at least this many words, and fewer than twice as
   * many. Its work grows with their square, and a few hundred usually hold a narrowest certificate.
   */
  CERTIFICATE_FIRST_WORDS = 200,

  /* The search for a clique gives up after this many passes, or steps, without a new member. The
   * clique only gives the first lower bound, so it must cost less than one exact turn. */
  CLIQUE_IDLE_PASSES = 32,
  CLIQUE_IDLE_STEPS = 1 << 21,

  /* Greedy state merging tries only the newest states as the target of a move, because each may
   * cost a step for every letter of the sample. It tries as many as the steps allow, within these
   * bounds.
   */
  MERGING_STEPS_PER_MOVE = 1 << 23,
  MERGING_FEWEST_CANDIDATES = 2,
  MERGING_MOST_CANDIDATES = 64,

  /* Annealing runs 64 times this many words at once, which fills a 256-bit vector. */
  ANNEALING_LANES = 4,
  /* It restarts after this many changes times the square of the states. A DFA has twice that square
   * of single changes, so each is tried some dozens of times. */
  ANNEALING_CHANGES = 80,
};

/* A restart of annealing draws its temperature from 0 up to this times the root of the number of
 * words, since by chance alone the mistakes vary with that root. */
static const double ANNEALING_HEAT = 0.1;

/* The greedy methods have no count of steps, and are slow on tens of thousands of words. After this
 * long the remaining concepts of a witness are shown as rows. */
static const double WITNESS_FORMULAS_SECONDS = 2;

#endif
