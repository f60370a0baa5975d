/* The proof checker. It uses libc alone and none of the solver's code. docs/proofs.md gives the
 * format, and argues each rule. Read claims.c first: it turns definitions into obligations.
 *
 * Example 2x + b is point x with label b. A function that returns has found its part of the proof
 * correct: every failure leaves through `give_up`. */
#ifndef DIMSAT_CHECK_CHECK_H
#define DIMSAT_CHECK_CHECK_H

#include "verdict.h"
#include <setjmp.h>
#include <stdint.h>
#include <string.h>

enum { MOST_POINTS = 65536 };
#define MOST_ROWS ((size_t)INT32_MAX)
#define ABSENT SIZE_MAX

/* A set of points is `words` words. A set of examples is two such sets: the points labelled 0, and
 * then the points labelled 1. */
typedef uint64_t Word;

typedef struct {
  uint32_t *at;
  size_t count, capacity;
} List;

typedef struct Chunk Chunk;
typedef struct Symmetries Symmetries;

typedef struct {
  FILE *in, *errors;
  const char *name;
  size_t line;
  char token[MOST_POINTS + 1];
  jmp_buf escape;
  Chunk *newest;
  size_t chunks_made;

  size_t points, words, targets, hypotheses;
  bool everything; /* H is every labelling */
  Word *rows;      /* the targets, then the other hypotheses; all distinct */
  uint32_t *table; /* a hash table of row numbers plus 1 */
  size_t table_size;
  Word *columns; /* for each point, the set of targets that label it 1 */

  char *verified; /* the claims so far, as they will be printed */
  size_t verified_length, verified_capacity;
} Checker;

/* Compiles a function a second time, for processors that count bits in one instruction. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define COUNTS_BITS __attribute__((target_clones("default", "popcnt")))
#else
#define COUNTS_BITS
#endif

static inline size_t words_of(size_t bits) { return (bits + 63) / 64; }
static inline bool has(const Word *set, size_t i) { return set[i / 64] >> i % 64 & 1; }
static inline void put(Word *set, size_t i) { set[i / 64] |= (Word)1 << i % 64; }
static inline void drop(Word *set, size_t i) { set[i / 64] &= ~((Word)1 << i % 64); }
static inline size_t ones(Word word) { return (size_t)__builtin_popcountll(word); }
static inline const Word *row_of(const Checker *k, size_t r) { return k->rows + r * k->words; }
/* Where an example lies in a set of examples. */
static inline size_t place(const Checker *k, size_t example) {
  return example % 2 * k->words * 64 + example / 2;
}

/* ---- input.c */

_Noreturn void give_up(Checker *k, Verdict verdict, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define REQUIRE(k, condition, ...) ((condition) ? (void)0 : give_up(k, REJECTED, __VA_ARGS__))

/* Zeroed memory, which lasts until `forget_since` is given a `chunks_made` from before it. */
void *obtain(Checker *k, size_t count, size_t size);
/* Makes room for `needed` items, and keeps the old ones. `memory` is NULL or from `enlarge`. */
void *enlarge(Checker *k, void *memory, size_t *capacity, size_t needed, size_t size);
void forget_since(Checker *k, size_t chunks_made);
void append(Checker *k, List *list, size_t item);

/* The first character of the next token, or EOF. */
int upcoming(Checker *k);
const char *take_token(Checker *k);
void take_keyword(Checker *k, const char *keyword);
/* Takes the next token if it starts with this letter, which must then be all of it. */
bool take_step(Checker *k, char letter);
size_t take_number(Checker *k, size_t below);
/* A length, then that many numbers. */
void take_list(Checker *k, List *list, size_t below);

/* ---- rows.c */

void take_class(Checker *k);
/* As a set of examples. */
Word *take_sample(Checker *k);
Word *examples_of_row(Checker *k, const Word *row);
size_t examples_in(const Checker *k, const Word *examples);
/* The number of a row of H, or ABSENT. */
size_t number_of_row(const Checker *k, const Word *row);
/* How many targets have all these examples; with `among`, only those in that set count. */
size_t targets_fitting(const Checker *k, const List *examples, const Word *among);
/* Rejects a list that is longer than `breadth`, or that a target fits. */
void require_certificate(Checker *k, const List *examples, size_t breadth);

/* Passes the rows that give `example`, unless that is ABSENT, and at least `least` of `among`. */
typedef struct {
  size_t example;
  const Word *among;
  size_t least;
} Filter;

/* Counts the rows that pass, and sets `seen` to the examples that one of them gives, and perhaps
 * bits past the last point. Copies them in order to `to`, unless that is NULL. It needs room for
 * one row more than it gets, or else must overlap `from` and start no later. */
size_t select_rows(const Checker *k, const Word *from, size_t count, Filter filter, Word *to,
                   Word *seen);

/* ---- symmetries.c */

/* For permutations that keep C, and with `keep_hypotheses` also H. */
Symmetries *no_symmetries_yet(Checker *k, bool keep_hypotheses);
/* The image of each example, valid until the next call. Rejects anything but a symmetry. */
const uint32_t *take_symmetry(Checker *k, Symmetries *known);
/* The number of the image of row r under the symmetry taken last, or ABSENT. */
size_t image_of_row(const Checker *k, Symmetries *known, size_t r);

/* A partition, as a forest in which each part's root is its least member. */
void separate_all(uint32_t *parts, size_t count);
size_t part_of(uint32_t *parts, size_t member);
void join_parts(uint32_t *parts, size_t a, size_t b);

/* ---- spheres.c */

void check_no_sphere(Checker *k, size_t least, size_t most);
/* Each minimal sample that H does not fit has a certificate of at most this breadth. */
void check_samples_have_certificates(Checker *k, size_t breadth);
/* One of the rows fits each subsample of at most this breadth. */
void check_subsamples_fit(Checker *k, const Word *rows, size_t count, const Word *sample,
                          size_t breadth);

/* ---- nogoods.c */

/* Says whether no counterexample can have all these examples, for a reason that needs no proof. */
typedef bool Axiom(Checker *k, const List *examples, const void *context);
/* There is no counterexample among the labellings of `variables` variables. `symmetries` is NULL,
 * unless the variables are the points and symmetries map counterexamples to counterexamples. */
void check_refutation(Checker *k, size_t variables, Axiom *axiom, const void *context,
                      Symmetries *symmetries);

/* ---- One side of a measure each: shattering.c, teaching.c and clashes.c. A lower bound is > 0. */

typedef void Side(Checker *k, size_t bound);
Side check_vc_lower, check_vc_upper, check_td_lower, check_td_upper, check_td_min_lower,
    check_td_min_upper, check_rtd_lower, check_rtd_upper, check_nctd_lower, check_nctd_upper;

/* ---- confirm.c */

void confirm_class(Checker *k, Expected expected);

#endif
