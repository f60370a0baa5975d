#include "claims/calculator.h"

#include "claims/identity.h"

enum { QUICK_BITS = 64, SHARP_BITS = 1024, SLOW_LIMBS = 256 };

Verdict verdict_join(Op op, Verdict left, Verdict right) {
  if (op == OP_NOT) return verdict_negated(left);
  if (op == OP_IMPLIES) left = verdict_negated(left);
  Verdict decisive = verdict_of(op != OP_AND);
  if (left == decisive || right == decisive) return decisive;
  return left && right ? left : VERDICT_UNDECIDED;
}

Status calculator_open(Arena *arena, const Claim *claim, Calculator *out) {
  *out = (Calculator){.run = arena->run, .claim = claim};
  out->values = intervals_new(arena, claim->nodes.count);
  return out->values ? DIMSAT_OK : DIMSAT_NO_MEMORY;
}

static void set_end(mpq_t end, Value value) {
  if (value.denominator > 0) {
    mpq_set_si(end, value.numerator, (unsigned long)value.denominator);
  } else {
    mpq_set_ui(end, 1, 1);
    mpq_mul_2exp(end, end, (mp_bitcnt_t)value.numerator);
  }
}

static Interval *value_at(const Calculator *calculator, const Node *node) {
  return &calculator->values[node->index];
}

static bool is_leaf(const Node *node) { return node->op <= OP_MAX_SUBDOMAIN; }

/* One node, whose operands are set. */
static void step(Calculator *calculator, const Node *node, long precision) {
  Interval *value = value_at(calculator, node);
  Fault fault = FAULT_NONE;
  if (node->op == OP_NUMBER) {
    interval_set(value, node->number, node->number);
  } else if (node->op == OP_VARIABLE) {
    Range range = calculator->ranges[node->variable];
    set_end(value->lower, range.lower);
    set_end(value->upper, range.upper);
    value->known = range.lower.denominator;
    if (!value->known) fault = FAULT_ABSENT;
  } else if (!is_leaf(node)) {
    fault = interval_apply(node->op, value, value_at(calculator, node->left),
                           value_at(calculator, node->right ? node->right : node->left), precision);
  }
  /* After a stop, slow arithmetic is cut short by forgetting its operand. */
  if (mpz_size(mpq_numref(value->upper)) + mpz_size(mpq_denref(value->upper)) > SLOW_LIMBS &&
      run_poll(calculator->run))
    value->known = false;
  if (fault && !calculator->fault) calculator->fault = fault, calculator->culprit = node;
}

static void enclose(Calculator *calculator, const Node *node) {
  if (!is_leaf(node)) enclose(calculator, node->left);
  if (node->right) enclose(calculator, node->right);
  step(calculator, node, QUICK_BITS);
}

void calculator_enclose(Calculator *calculator, const Node *node) {
  calculator->fault = FAULT_NONE;
  enclose(calculator, node);
}

static const Form *extreme_form(Arena *arena, Op op, const Interval *a, const Interval *b,
                                const Form *left, const Form *right) {
  if (mpq_cmp(a->upper, b->lower) <= 0) return op == OP_MIN ? left : right;
  if (mpq_cmp(b->upper, a->lower) <= 0) return op == OP_MIN ? right : left;
  mpq_t difference;
  mpq_init(difference);
  bool equal = form_is_rational(form_combine(arena, OP_SUBTRACT, left, right), difference) &&
               !mpq_sgn(difference);
  mpq_clear(difference);
  return equal ? left : NULL;
}

static const Form *form_of_node(Arena *arena, const Calculator *calculator, const Node *node,
                                const Form *left, const Form *right) {
  const Interval *a = value_at(calculator, node->left);
  const Interval *b = node->right ? value_at(calculator, node->right) : a;
  switch (node->op) {
  case OP_NEGATE:
    return form_combine(arena, OP_SUBTRACT, form_combine(arena, OP_SUBTRACT, left, left), left);
  case OP_ADD:
  case OP_MULTIPLY:
  case OP_DIVIDE: return form_combine(arena, node->op, left, right);
  case OP_POWER:
    return interval_is_point(b) && !mpz_cmp_ui(mpq_denref(b->lower), 1)
               ? form_power(arena, left, mpz_get_si(mpq_numref(b->lower)))
               : NULL;
  case OP_MIN:
  case OP_MAX: return extreme_form(arena, node->op, a, b, left, right);
  case OP_CEIL:
  case OP_FLOOR: return NULL;
  case OP_LOG2:
  case OP_LN: return interval_is_point(a) ? form_of_logarithm(arena, node->op, a->lower) : NULL;
  default: return form_combine(arena, OP_SUBTRACT, left, right);
  }
}

/* Sets the node's value, which becomes a point if its form is rational, and returns that form. */
static const Form *sharpen(Arena *arena, Calculator *calculator, const Node *node) {
  const Form *left = is_leaf(node) ? NULL : sharpen(arena, calculator, node->left);
  const Form *right = node->right ? sharpen(arena, calculator, node->right) : NULL;
  step(calculator, node, SHARP_BITS);
  Interval *value = value_at(calculator, node);
  if (!value->known || run_poll(arena->run)) return NULL;
  if (interval_is_point(value)) return form_of_number(arena, value->lower);
  const Form *form = is_leaf(node) ? NULL : form_of_node(arena, calculator, node, left, right);
  mpq_t rational;
  mpq_init(rational);
  if (form_is_rational(form, rational)) interval_set(value, rational, rational);
  mpq_clear(rational);
  return form;
}

Status calculator_sharpen(Calculator *calculator, const Node *node) {
  Arena arena = arena_open(calculator->run);
  calculator->fault = FAULT_NONE;
  sharpen(&arena, calculator, node);
  arena_close(&arena);
  return run_poll(calculator->run);
}

Verdict calculator_sign(const Calculator *calculator, const Node *comparison) {
  enum { NEGATIVE = 1, ZERO = 2, POSITIVE = 4 };
  static const int TRUE_WHEN[] = {[OP_EQUAL] = ZERO,       [OP_UNEQUAL] = NEGATIVE | POSITIVE,
                                  [OP_LESS] = NEGATIVE,    [OP_AT_MOST] = NEGATIVE | ZERO,
                                  [OP_GREATER] = POSITIVE, [OP_AT_LEAST] = POSITIVE | ZERO};
  const Interval *difference = value_at(calculator, comparison);
  if (!difference->known) return VERDICT_UNDECIDED;
  int lower = mpq_sgn(difference->lower), upper = mpq_sgn(difference->upper);
  int possible =
      (lower < 0) * NEGATIVE | (lower <= 0 && upper >= 0) * ZERO | (upper > 0) * POSITIVE;
  int wanted = TRUE_WHEN[comparison->op];
  return !(possible & ~wanted) ? VERDICT_TRUE
         : possible & wanted   ? VERDICT_UNDECIDED
                               : VERDICT_FALSE;
}

static bool ranges_are_points(const Calculator *calculator, const Node *node) {
  FOR_EACH_BIT (variable, &node->uses, 1)
    if (!range_is_point(calculator->ranges[variable])) return false;
  return true;
}

Status calculator_judge(Calculator *calculator, const Node *node, Verdict *out) {
  if (op_is_comparison(node->op)) {
    calculator_enclose(calculator, node);
    if (!calculator_sign(calculator, node) && ranges_are_points(calculator, node))
      TRY(calculator_sharpen(calculator, node));
    *out = calculator_sign(calculator, node);
    return DIMSAT_OK;
  }
  Verdict left, right = VERDICT_UNDECIDED;
  TRY(calculator_judge(calculator, node->left, &left));
  if (node->right && !verdict_join(node->op, left, right))
    TRY(calculator_judge(calculator, node->right, &right));
  *out = verdict_join(node->op, left, right);
  return DIMSAT_OK;
}

Status calculator_complain(const Calculator *calculator) {
  Run *run = calculator->run;
  const Claim *claim = calculator->claim;
  const Node *node = calculator->culprit;
  switch (calculator->fault) {
  case FAULT_NONE: return DIMSAT_OK;
  case FAULT_ABSENT:
    return run_fail(run, DIMSAT_INVALID,
                    "the class has no parameter %s; its counts are points, targets and hypotheses",
                    claim->variables[node->variable].name);
  case FAULT_SIZE:
    return run_fail(run, DIMSAT_TOO_LARGE, "over the limit of %d bits for a number: \"%.*s\"",
                    MAX_NUMBER_BITS, NODE_TEXT(claim, node));
  default: break;
  }
  const char *what = calculator->fault == FAULT_DIVISION ? "division by zero"
                     : calculator->fault == FAULT_ROOT   ? "a fractional power of a negative number"
                                                         : "a logarithm of zero or less";
  const Node *operand = node->op == OP_DIVIDE ? node->right : node->left;
  if (!operand->uses)
    return run_fail(run, DIMSAT_INVALID, "%s in \"%.*s\"", what, NODE_TEXT(claim, node));
  return run_fail(run, DIMSAT_INVALID, "%s in \"%.*s\"; guard it, as in \"%.*s > 0 implies ...\"",
                  what, NODE_TEXT(claim, node), NODE_TEXT(claim, operand));
}
