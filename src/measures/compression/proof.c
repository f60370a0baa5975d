/* The evidence for a compression size. An upper bound is the decoder. A lower bound names a
 * subdomain, and gives a count there if one will do, and otherwise a refutation.
 *
 * For that, SAT first finds samples that have no scheme together. Their clauses are the refuter's
 * axioms, and the proof says what each variable means. */
#include "measures/compression/scheme.h"

#include "encodings/listed/compression.h"
#include "proof/refuter.h"
#include <stdlib.h>

static void write_small_sample(Prover *prover, size_t points, SmallSample sample, char after) {
  for (size_t x = 0; x < points; x++) {
    bool is_labelled = bit_get(&sample.support, x);
    putc_unlocked(is_labelled ? '0' + bit_get(&sample.labels, x) : '*', prover->out);
  }
  putc_unlocked(after, prover->out);
}

/* ---- Upper bounds */

static Status write_decoder(Prover *prover, const Decoder *decoder) {
  size_t points = prover->cls->points;
  write_number(prover, decoder->entries.count, '\n');
  for (size_t i = 0; i < decoder->entries.count; i++) {
    DecoderEntry entry = decoder->entries.at[i];
    write_small_sample(prover, points, small_sample(entry.points, entry.output), ' ');
    write_sample(prover, (Sample){.labels = &entry.output}, '\n');
    TRY(prover_spend(prover, points));
  }
  if (decoder->choices.count) write_number(prover, decoder->choices.count, '\n');
  for (size_t i = 0; i < decoder->choices.count; i++) {
    write_small_sample(prover, points, decoder->choices.at[i].sample, ' ');
    write_number(prover, decoder->choices.at[i].entry, '\n');
    TRY(prover_spend(prover, points));
  }
  return DIMSAT_OK;
}

Status prove_compression_upper(Prover *prover, Analysis *analysis, const Result *result,
                               size_t bound) {
  (void)analysis;
  const Class *cls = prover->cls;
  SchemeKind kind = scheme_kind(result->measure, cls);
  if (cls->points > scheme_most_points(kind))
    return scheme_refuse(prover->arena->run, DIMSAT_TOO_LARGE, result->measure, cls);
  const Decoder *decoder = result->witness.decoder;
  Decoder learnt;
  if (!decoder && !value_is_infinite(learner_bound(cls, kind))) {
    SchemeProblem problem;
    TRY(scheme_problem_open(prover->arena, cls, kind, &problem));
    TRY(scheme_from_learner(prover->arena, &problem, &learnt));
    decoder = &learnt;
  }
  if (!decoder || decoder_size(decoder) > bound) return prover_disagree(prover, "no such scheme");
  return write_decoder(prover, decoder);
}

/* ---- Refutations */

/* The negations of the clauses, end to end, each in rising order and followed by NO_EXAMPLE. */
typedef struct {
  Arena *arena;
  VECTOR(Example) examples;
} SchemeAxioms;

static int lower_first(const void *left, const void *right) {
  Example a = *(const Example *)left;
  Example b = *(const Example *)right;
  return (a > b) - (a < b);
}

static Status keep_axiom(void *target, const Literal *literals, size_t count) {
  SchemeAxioms *axioms = target;
  size_t start = axioms->examples.count;
  for (size_t i = 0; i < count; i++) {
    Example opposite = example_of((size_t)abs(literals[i]) - 1, literals[i] < 0);
    TRY(PUSH(axioms->arena, axioms->examples, opposite));
  }
  qsort(axioms->examples.at + start, count, sizeof(Example), lower_first);
  return PUSH(axioms->arena, axioms->examples, NO_EXAMPLE);
}

/* Hands over all the axioms at the first call, and so accepts any later labelling. */
static Status give_axioms(void *context, Refuter *refuter, const Word *labelling) {
  (void)labelling;
  SchemeAxioms *axioms = context;
  size_t start = 0;
  for (size_t end = 0; end < axioms->examples.count; end++) {
    if (axioms->examples.at[end] != NO_EXAMPLE) continue;
    TRY(refuter_add(refuter, axioms->examples.at + start, end - start, true));
    start = end + 1;
  }
  axioms->examples.count = 0;
  return DIMSAT_OK;
}

static Status write_variables(Prover *prover, const SchemeFormula *formula) {
  static const char LETTERS[] = {[SCHEME_DECODES] = 'o', [SCHEME_USES] = 'u', [SCHEME_GETS] = 'g'};
  size_t points = formula->samples->points;
  write_number(prover, formula->variables.count, '\n');
  for (size_t i = 0; i < formula->variables.count; i++) {
    SchemeVariable variable = formula->variables.at[i];
    write_step(prover, LETTERS[variable.kind]);
    write_small_sample(prover, points, variable.sample, ' ');
    if (variable.kind == SCHEME_USES)
      write_small_sample(prover, points, small_sample(variable.part, variable.sample.labels), '\n');
    else
      write_number(prover, word_first(variable.part), '\n');
    TRY(prover_spend(prover, points));
  }
  return DIMSAT_OK;
}

static Status write_refutation(Prover *prover, const SchemeProblem *problem, size_t size) {
  SchemeAttempt attempt = {.arena = prover->arena, .size = size, .effort = NONE};
  SmallSamples needed;
  TRY(scheme_by_sat(problem, &attempt, &needed));
  if (attempt.outcome != SCHEME_REFUTED) return prover_disagree(prover, "a smaller scheme");

  SchemeAxioms axioms = {.arena = prover->arena};
  Cnf cnf = cnf_open(prover->arena, (Sink){.clause = keep_axiom, .target = &axioms});
  SchemeFormula formula;
  TRY(scheme_formula_open(&cnf, problem->cls, &problem->samples, problem->kind, size, &formula));
  for (size_t i = 0; i < needed.count; i++) TRY(scheme_formula_add(&formula, needed.at[i]));
  TRY(write_variables(prover, &formula));
  RefuterProblem refutation = {
      .variables = cnf.variables, .judge = give_axioms, .context = &axioms, .write = true};
  const Word *model;
  TRY(refute(prover, &refutation, &model));
  return model ? prover_disagree(prover, "a smaller scheme") : DIMSAT_OK;
}

/* ---- Lower bounds */

static void write_count(Prover *prover, CountedBound counted) {
  write_set(prover, counted.points, prover->cls->words);
  fputs(counted.by_edges ? "m\n" : "n\n", prover->out);
}

/* Turns a set of the subdomain's own points, which it numbers in order, into the class's. */
static Status lift(Prover *prover, const Word *subdomain, Word **set) {
  Word *lifted = NEW(prover->arena, Word, prover->cls->words);
  if (!lifted) return DIMSAT_NO_MEMORY;
  size_t place = 0;
  FOR_EACH_BIT (x, subdomain, prover->cls->words) {
    bit_put(lifted, x, bit_get(*set, place));
    place++;
  }
  *set = lifted;
  return DIMSAT_OK;
}

static Status prove_on(Prover *prover, const Word *subdomain, SchemeKind kind, size_t bound) {
  Class *part;
  SchemeProblem problem;
  CountedBound counted;
  TRY(class_restrict(prover->arena->run, prover->cls, subdomain, &part));
  TRY(class_own(prover->arena, part));
  TRY(scheme_problem_open(prover->arena, part, kind, &problem));
  TRY(count_on_all_subdomains(prover->arena, &problem, &counted));
  if (counted.size < bound) {
    write_set(prover, subdomain, prover->cls->words);
    return write_refutation(prover, &problem, MIN(bound - 1, part->points));
  }
  TRY(lift(prover, subdomain, &counted.points));
  write_count(prover, counted);
  return DIMSAT_OK;
}

Status prove_compression_lower(Prover *prover, Analysis *analysis, const Result *result,
                               size_t bound) {
  (void)analysis;
  const Class *cls = prover->cls;
  SchemeKind kind = scheme_kind(result->measure, cls);
  if (cls->targets.count == 1) return prover_disagree(prover, "a single target");
  if (cls->points <= scheme_most_points(kind))
    return prove_on(prover, &(Word){word_bit(cls->points) - 1}, kind, bound);
  CountedBound counted;
  Word *part;
  TRY(count_on_chain(prover->arena, cls, kind, &counted, &part));
  if (counted.size < bound) return prove_on(prover, part, kind, bound);
  write_count(prover, counted);
  return DIMSAT_OK;
}
