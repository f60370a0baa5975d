/* A decision list of at most m tests on n variables agrees with the words. It has m + 1 rules, each
 * of which tests a literal (in a monotone list, a plain variable) or always fires.
 *
 * Variables: test(r, c), where column 2i + b tests that variable i is b and column 2n always fires;
 * label(r); and, for each word, reached(r).
 * Clauses: a rule has exactly one test, and rule m always fires. A word reaches rule 0. At a rule
 * that it reaches, it passes the test or reaches the next, and fails the test or has the label.
 * Size: O(mn) clauses, and m variables and 2m + 2 clauses of about n literals for a word.
 * Why it is right: a word reaches every rule up to the first that fires, which then has its label.
 * The rules after one that always fires do not count, so shorter lists are models too.
 *
 * Symmetry: neighbouring rules with one label can swap, so their columns must not fall. A shortest
 * list also tests no variable twice, and its last test does not have the label of the default. */
#include "encodings/words/encoding.h"

typedef struct {
  Cnf *cnf;
  WordEncodingOptions options;
  Block test, label;
} ListEncoder;

static Literal always(const ListEncoder *list, size_t rule) {
  return block_cell(list->test, rule, 2 * list->options.variables);
}

/* If this rule and the next have one label, the next tests a later literal. */
static void order_neighbours(const ListEncoder *list, size_t rule) {
  Cnf *cnf = list->cnf;
  Literal same = cnf_fresh(cnf); /* true if the two labels are equal */
  Literal label = block_at(list->label, rule);
  Literal next = block_at(list->label, rule + 1);
  CLAUSE(cnf, label, next, same);
  CLAUSE(cnf, -label, -next, same);
  CLAUSE(cnf, -always(list, rule), always(list, rule + 1));
  size_t literals = 2 * list->options.variables;
  for (size_t column = 0; column < literals; column++) {
    cnf_add(cnf, -same);
    cnf_add(cnf, -block_cell(list->test, rule, column));
    for (size_t later = column + 1; later < literals; later++)
      cnf_add(cnf, block_cell(list->test, rule + 1, later));
    cnf_end(cnf);
  }
}

static void test_once(const ListEncoder *list, size_t variable) {
  Literal before = LITERAL_FALSE;
  for (size_t rule = 0; rule < list->options.size; rule++) {
    Literal tested = cnf_fresh(list->cnf);
    CLAUSE(list->cnf, -before, tested);
    for (size_t value = 0; value < 2; value++) {
      Literal test = block_cell(list->test, rule, 2 * variable + value);
      CLAUSE(list->cnf, -test, tested);
      CLAUSE(list->cnf, -test, -before);
    }
    before = tested;
  }
}

static Status open_list(Cnf *cnf, WordEncodingOptions options, void **out) {
  ListEncoder *list = NEW(cnf->arena, ListEncoder, 1);
  if (!list) return DIMSAT_NO_MEMORY;
  *out = list;
  *list = (ListEncoder){.cnf = cnf, .options = options};
  list->test = cnf_table(cnf, options.size + 1, 2 * options.variables + 1,
                         "row r, column 2i+b: rule r fires if x(i+1) is b; last column: always");
  list->label = cnf_block(cnf, options.size + 1, "the label of rule r");
  for (size_t rule = 0; rule <= options.size && !cnf->status; rule++) {
    choose_one(cnf, list->test, rule);
    for (size_t i = 0; options.monotone && i < options.variables; i++)
      CLAUSE(cnf, -block_cell(list->test, rule, 2 * i));
    if (options.break_symmetry && rule < options.size) order_neighbours(list, rule);
  }
  for (size_t i = 0; options.break_symmetry && i < options.variables; i++) test_once(list, i);
  CLAUSE(cnf, always(list, options.size));
  return cnf->status;
}

/* Ends the open clause with "the rule tests a literal that is true on these letters". */
static void end_with_passed(const ListEncoder *list, size_t rule, Word letters) {
  for (size_t i = 0; i < list->options.variables; i++)
    cnf_add(list->cnf, block_cell(list->test, rule, 2 * i + letter_at(letters, i)));
  cnf_end(list->cnf);
}

static void agree_list(void *encoder, Labelled word, Literal guard) {
  const ListEncoder *list = encoder;
  Cnf *cnf = list->cnf;
  Literal reached = guard;
  for (size_t rule = 0; rule <= list->options.size; rule++) {
    cnf_add(cnf, -reached);
    cnf_add(cnf, literal_if(block_at(list->label, rule), word.label));
    end_with_passed(list, rule, ~word.letters);
    Literal next = rule < list->options.size ? cnf_fresh(cnf) : LITERAL_TRUE;
    cnf_add(cnf, -reached);
    cnf_add(cnf, next);
    cnf_add(cnf, always(list, rule));
    end_with_passed(list, rule, word.letters);
    reached = next;
  }
}

static Status decode_list(const void *encoder, Arena *arena, Model model, Representation *out) {
  const ListEncoder *list = encoder;
  representation_clear(out);
  for (size_t rule = 0;; rule++) {
    size_t column = chosen_one(model, list->test, rule);
    bool label = model_holds(model, block_at(list->label, rule));
    bool always_fires = rule == list->options.size || column == 2 * list->options.variables;
    if (always_fires) return PUSH(arena, out->nodes, node_leaf(label));
    bool value = list->options.monotone || column % 2;
    ListRule test = {.variable = column / 2, .value = value, .label = label};
    TRY(representation_add_rule(arena, out, test));
  }
}

const WordEncoding LIST_ENCODING = {.open = open_list, .agree = agree_list, .decode = decode_list};
