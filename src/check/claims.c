/* What each claim means, and what evidence it needs. */
#include "check.h"

enum { FORMAT_VERSION = 1 };

/* How many of the first `count` rows fit the sample. Puts into `flips`, unless it is NULL, each
 * point at which one of them disagrees with the sample while agreeing with the rest. */
static size_t rows_fitting(const Checker *k, size_t count, const Word *sample, Word *flips) {
  size_t fitting = 0;
  for (size_t r = 0; r < count; r++) {
    size_t errors = 0, where = 0;
    for (size_t w = 0; w < k->words; w++) {
      Word wrong = (row_of(k, r)[w] & sample[w]) | (~row_of(k, r)[w] & sample[k->words + w]);
      if (wrong) errors += ones(wrong), where = 64 * w + (size_t)__builtin_ctzll(wrong);
    }
    fitting += !errors;
    if (errors == 1 && flips) put(flips, where);
  }
  return fitting;
}

static bool is_outside(const Checker *k, const Word *sample) {
  return !k->everything && !rows_fitting(k, k->hypotheses, sample, NULL);
}

static bool is_centre(Checker *k, const Word *sample) {
  Word *flips = obtain(k, 2 * k->words, sizeof(Word));
  rows_fitting(k, k->targets, sample, flips);
  return is_outside(k, sample) && examples_in(k, flips) == examples_in(k, sample);
}

static void check_sph_lower(Checker *k, size_t bound) {
  const Word *sample = take_sample(k);
  REQUIRE(k, examples_in(k, sample) >= bound, "the sample has fewer than %zu examples", bound);
  REQUIRE(k, is_centre(k, sample), "the sample is not a centre");
}

static void check_sph_upper(Checker *k, size_t bound) { check_no_sphere(k, bound + 1, k->points); }

/* A sample outside H, of at least `breadth` examples, with no certificate narrower than `bound`. */
static void check_wide_sample(Checker *k, size_t bound, size_t breadth) {
  const Word *sample = take_sample(k);
  REQUIRE(k, examples_in(k, sample) >= breadth, "the sample is not total");
  REQUIRE(k, is_outside(k, sample), "a hypothesis fits the sample");
  check_subsamples_fit(k, k->rows, k->targets, sample, bound - 1);
}

/* The sample contains a minimal one outside H, whose certificates are no narrower. None is empty.
 */
static void check_sing_lower(Checker *k, size_t bound) {
  REQUIRE(k, !k->everything, "no sample is outside H");
  if (bound > 1) check_wide_sample(k, bound, 0);
}

static void check_sdim_lower(Checker *k, size_t bound) {
  if (bound > 1) check_wide_sample(k, bound, 0);
}

/* Each sample outside H contains a minimal one, and so that one's certificate. */
static void check_sdim_upper(Checker *k, size_t bound) {
  REQUIRE(k, bound, "the measure is at least 1 by definition");
  check_samples_have_certificates(k, bound);
}

static void check_cdim_lower(Checker *k, size_t bound) {
  if (bound > 1) check_wide_sample(k, bound, k->points);
}

typedef struct {
  size_t breadth;
  Word *row;
} Labellings;

/* A counterexample is a total labelling outside H without a narrow certificate. So an axiom is a
 * narrow certificate, or a whole hypothesis with its points in order. */
static bool labelling_axiom(Checker *k, const List *nogood, const void *context) {
  const Labellings *labellings = context;
  if (nogood->count <= labellings->breadth && !targets_fitting(k, nogood, NULL)) return true;
  if (nogood->count != k->points) return false;
  memset(labellings->row, 0, k->words * sizeof(Word));
  for (size_t x = 0; x < k->points; x++) {
    if (nogood->at[x] / 2 != x) return false;
    labellings->row[x / 64] |= (Word)(nogood->at[x] % 2) << x % 64;
  }
  return number_of_row(k, labellings->row) != ABSENT;
}

static void check_cdim_upper(Checker *k, size_t bound) {
  REQUIRE(k, bound, "the measure is at least 1 by definition");
  if (k->everything || bound >= k->points) return; /* A labelling is its own certificate. */
  Labellings labellings = {bound, obtain(k, k->words, sizeof(Word))};
  check_refutation(k, k->points, labelling_axiom, &labellings, no_symmetries_yet(k, true));
}

static const struct {
  const char *name;
  Side *lower, *upper;
} SIDES[] = {
    {"cdim", check_cdim_lower, check_cdim_upper},
    {"sdim", check_sdim_lower, check_sdim_upper},
    {"sph", check_sph_lower, check_sph_upper},
    {"sing", check_sing_lower, check_samples_have_certificates},
    {"vc", check_vc_lower, check_vc_upper},
    {"td", check_td_lower, check_td_upper},
    {"td_min", check_td_min_lower, check_td_min_upper},
    {"rtd", check_rtd_lower, check_rtd_upper},
    {"nctd", check_nctd_lower, check_nctd_upper},
};

/* Adds to what is printed at the end. */
static void say(Checker *k, const char *before, const char *text) {
  size_t room = strlen(before) + strlen(text) + 1;
  k->verified = enlarge(k, k->verified, &k->verified_capacity, k->verified_length + room, 1);
  k->verified_length +=
      (size_t)snprintf(k->verified + k->verified_length, room, "%s%s", before, text);
}

static size_t take_bound(Checker *k) {
  size_t bound = take_number(k, MOST_ROWS);
  snprintf(k->token, sizeof k->token, "%zu", bound);
  say(k, " ", k->token);
  return bound;
}

static Word *take_claimed_sample(Checker *k) {
  Word *sample = take_sample(k);
  say(k, " ", k->token);
  return sample;
}

typedef struct {
  bool lower, upper;
  size_t bound;
} Relation;

/* No value is below 0, so a lower bound of 0 needs no evidence. */
static Relation take_relation(Checker *k) {
  const char *sign = take_token(k);
  bool equal = !strcmp(sign, "="), lower = !strcmp(sign, ">="), upper = !strcmp(sign, "<=");
  REQUIRE(k, equal || lower || upper, "expected =, <= or >=");
  say(k, " ", sign);
  size_t bound = take_bound(k);
  return (Relation){bound && !upper, !lower, bound};
}

/* Bounds on the breadth of a narrowest certificate, which is infinite if C fits the sample. */
static void check_certificate_claim(Checker *k) {
  const Word *sample = take_claimed_sample(k);
  Relation relation = take_relation(k);
  if (relation.lower) check_subsamples_fit(k, k->rows, k->targets, sample, relation.bound - 1);
  if (!relation.upper) return;
  List certificate = {0};
  take_list(k, &certificate, 2 * k->points);
  require_certificate(k, &certificate, relation.bound);
  for (size_t i = 0; i < certificate.count; i++)
    REQUIRE(k, has(sample, place(k, certificate.at[i])), "the certificate is not in the sample");
}

static void check_claim(Checker *k) {
  const char *name = take_token(k);
  say(k, "VERIFIED ", name);
  for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) {
    if (strcmp(name, SIDES[i].name) != 0) continue;
    Relation relation = take_relation(k);
    if (relation.lower) SIDES[i].lower(k, relation.bound);
    if (relation.upper) SIDES[i].upper(k, relation.bound);
    return;
  }
  bool negated = !strncmp(name, "not-", 4);
  const char *stem = negated ? name + 4 : name;
  if (!strcmp(stem, "fits")) {
    bool fits = rows_fitting(k, k->targets, take_claimed_sample(k), NULL);
    REQUIRE(k, fits != negated, "%s target fits the sample", fits ? "a" : "no");
  } else if (!strcmp(stem, "centre")) {
    bool centre = is_centre(k, take_claimed_sample(k));
    REQUIRE(k, centre != negated, "the sample is %sa centre", centre ? "" : "not ");
  } else if (!strcmp(name, "no-sphere")) {
    size_t size = take_bound(k);
    check_no_sphere(k, size, size);
  } else if (!strcmp(name, "certificate"))
    check_certificate_claim(k);
  else
    give_up(k, REJECTED, "unknown claim \"%.40s\"", name);
}

static void check_file(Checker *k, Expected expected) {
  take_keyword(k, "dimsat-proof");
  REQUIRE(k, take_number(k, MOST_ROWS) == FORMAT_VERSION, "this checker reads format %d only",
          FORMAT_VERSION);
  take_class(k);
  if (expected.targets) confirm_class(k, expected);
  say(k, "", ""); /* so that the text is older than what each claim forgets */
  size_t mark = k->chunks_made;
  do {
    take_keyword(k, "claim");
    check_claim(k);
    say(k, "", "\n");
    forget_since(k, mark);
  } while (upcoming(k) != 'e');
  take_keyword(k, "end");
  REQUIRE(k, upcoming(k) == EOF, "there is text after the end");
}

static Verdict verdict_on(Checker *k, Expected expected) {
  switch (setjmp(k->escape)) {
  case 0: check_file(k, expected); return ACCEPTED;
  case UNREADABLE: return UNREADABLE;
  case EXHAUSTED: return EXHAUSTED;
  default: return REJECTED;
  }
}

Verdict check_proof(FILE *proof, const char *name, Expected expected, FILE *out, FILE *errors) {
  Checker k = {.in = proof, .errors = errors, .name = name, .line = 1};
  Verdict verdict = verdict_on(&k, expected);
  if (verdict == ACCEPTED && expected.targets) fputs("CONFIRMED the class is the one given\n", out);
  if (verdict == ACCEPTED) fputs(k.verified, out);
  forget_since(&k, 0);
  return verdict;
}
