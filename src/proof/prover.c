#include "proof/prover.h"

enum { WORK_BETWEEN_POLLS = 1 << 16 };

Status prover_spend(Prover *prover, size_t work) {
  if ((prover->work += work) < WORK_BETWEEN_POLLS) return DIMSAT_OK;
  prover->work = 0;
  if (ferror(prover->out)) return run_io_fail(prover->arena->run, "write", "the proof");
  return run_poll(prover->arena->run);
}

Status prover_disagree(Prover *prover, const char *finding) {
  return run_fail(prover->arena->run, DIMSAT_BUG,
                  "internal error: the search gave \"%s\", but the proving pass found %s",
                  prover->claim, finding);
}

void write_number(Prover *prover, size_t number, char after) {
  char digits[20];
  size_t count = 0;
  do digits[count++] = (char)('0' + number % 10);
  while (number /= 10);
  while (count) putc_unlocked(digits[--count], prover->out);
  putc_unlocked(after, prover->out);
}

void write_step(Prover *prover, char letter) {
  putc_unlocked(letter, prover->out);
  putc_unlocked(' ', prover->out);
}

void write_list(Prover *prover, const uint32_t *items, size_t count, char after) {
  for (size_t i = 0; i < count; i++) write_number(prover, i ? items[i - 1] : count, ' ');
  write_number(prover, count ? items[count - 1] : 0, after);
}

static void write_members(Prover *prover, const Word *set, size_t words, const Sample *sample) {
  size_t last = bits_count(set, words);
  FOR_EACH_BIT (x, set, words) {
    write_number(prover, last, ' ');
    last = sample ? sample_example(*sample, x) : x;
  }
  write_number(prover, last, '\n');
}

void write_set(Prover *prover, const Word *set, size_t words) {
  write_members(prover, set, words, NULL);
}

void write_examples(Prover *prover, Sample sample) {
  write_members(prover, sample.support, prover->cls->words, &sample);
}

void write_symmetry(Prover *prover, const Example *permutation) {
  write_step(prover, 's');
  for (size_t x = 0, points = prover->cls->points; x < points; x++)
    write_number(prover, permutation[2 * x], x + 1 < points ? ' ' : '\n');
}

void write_symmetries(Prover *prover, const Group *group) {
  for (size_t g = 0; g < group->count; g++) write_symmetry(prover, group_at(group, g));
}

void write_sample(Prover *prover, Sample sample, char after) {
  for (size_t x = 0; x < prover->cls->points; x++) {
    bool labelled = !sample.support || bit_get(sample.support, x);
    putc_unlocked(labelled ? '0' + bit_get(sample.labels, x) : '*', prover->out);
  }
  putc_unlocked(after, prover->out);
}
