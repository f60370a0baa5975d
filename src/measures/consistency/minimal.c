/* Grows a sample until no hypothesis fits it, as Murakami and Uno list minimal hitting sets.
 *
 * In a minimal sample every example has a *witness*: a row that disagrees with that example alone.
 * A row that is a witness in a sample is one in every subsample that has its example, so a node at
 * which an example has none is a dead end. The branches are the refuters of one fitting hypothesis
 * (search/branching.h), and so every minimal sample is reached.
 *
 * A value never exceeds the breadth, so beating the incumbent takes some number t of further
 * examples. They are open now, and a witness agrees with all of them but its own. The pruning rules
 * below follow from that. */
#include "measures/consistency/minimal.h"

#include "base/tuning/consistency.h"
#include "measures/consistency/extension.h"
#include "measures/consistency/peeling.h"

typedef struct {
  const ConsistencyTask *task;
  ColumnMajor hypotheses; /* that a sample must refute */
  size_t most_examples;
  const ColumnMajor *others; /* the hypotheses that are left to an extension; or NULL */
} MinimalTree;

/* The rows that still matter at one level. */
typedef struct {
  ColumnMajor rows;
  /* First come lists of the witnesses that an example still has, each up to its end here. */
  VECTOR(size_t) witness_ends;
  /* Then the rows that fit the sample. The first of these may witness an example to come. */
  RowSpan newcomers, others;
  Branching branching;
} MinimalLists;

/* One thread's. */
typedef struct {
  const MinimalTree *tree;
  SearchState *state;
  const Incumbent *incumbent;
  bool counting, support; /* whether RULE_COUNTING and RULE_SUPPORT are on */
  VECTOR(MinimalLists) slots;
  Open seen;          /* the examples of the rows that the last filter kept */
  Extender *extender; /* if it has others */
} MinimalSearch;

static Status start(SearchState *state) {
  const MinimalTree *tree = state->problem->rules.shared;
  MinimalSearch *search = NEW(&state->arena, MinimalSearch, 1);
  if (!search) return DIMSAT_NO_MEMORY;
  *search = (MinimalSearch){.tree = tree,
                            .state = state,
                            .incumbent = tree->task->incumbent,
                            .counting = task_uses(tree->task, RULE_COUNTING),
                            .support = task_uses(tree->task, RULE_SUPPORT)};
  state->own = search;
  TRY(open_new(&state->arena, state->words, &search->seen));
  if (tree->others)
    return extender_new(tree->task, &tree->hypotheses, tree->others, state, &search->extender);
  return DIMSAT_OK;
}

static Status reach_slot(MinimalSearch *search, size_t slot) {
  SearchState *state = search->state;
  while (search->slots.count <= slot) {
    MinimalLists lists = {.rows = {.words = state->words}};
    TRY(branching_new(&state->arena, state->words, &lists.branching));
    TRY(PUSH(&state->arena, search->slots, lists));
  }
  return DIMSAT_OK;
}

INLINE RowSpan fitting_rows(const MinimalLists *lists) {
  return (RowSpan){lists->newcomers.begin, lists->others.end};
}

/* ---- The pruning rules. Each returns false if the node is a dead end. */

/* t = max(0, best + 1 - breadth). No example is forced here, so the breadth is the depth. */
INLINE size_t examples_needed(const MinimalSearch *search) {
  if (!search->counting) return 0;
  size_t wanted = incumbent_best(search->incumbent) + 1;
  return wanted - MIN(wanted, search->state->depth);
}

INLINE bool enough_open(const MinimalSearch *search, Open open, size_t words) {
  return open_points(open, words) >= examples_needed(search);
}

INLINE bool keep_open(const MinimalSearch *search, Open open, Open kept, size_t words) {
  if (search->support) open_keep_only(open, kept, words);
  return enough_open(search, open, words);
}

/* Appends one example's list: the candidates that have the required example. A witness agrees with
 * all the examples to come. So it agrees with t open ones, and an open example that no witness on
 * the list has is closed. */
INLINE bool filter_witnesses(MinimalSearch *search, Open open, Example required,
                             const MinimalLists *from, RowSpan candidates, MinimalLists *to,
                             size_t words) {
  RowFilter filter =
      open_agreement_filter(open, required, examples_needed(search), search->seen, words);
  size_t kept = filter_span(&search->state->pace, &filter, &from->rows, candidates, &to->rows);
  if (!kept) return false;
  /* A single witness will agree with all that stays open, so its list can never fail again. */
  if (kept == 1 && search->support)
    to->rows.count--;
  else
    to->witness_ends.at[to->witness_ends.count++] = to->rows.count;
  return keep_open(search, open, search->seen, words);
}

INLINE bool is_worth_peeling(const MinimalSearch *search, const MinimalLists *lists) {
  size_t needed = examples_needed(search);
  size_t most = MIN(PEELED_ROWS_PER_EXAMPLE * needed, PEELED_ROWS);
  return search->support && needed && span_length(lists->newcomers) <= most;
}

INLINE bool peel_newcomers(MinimalSearch *search, Open open, const MinimalLists *lists,
                           Example required) {
  return peel(&search->state->pace, open, &lists->rows, lists->newcomers, required,
              examples_needed(search));
}

/* Each example to come has a witness of its own among the newcomers, which disagrees with it and
 * agrees with the other examples to come. Some row fits, so at least one is to come. */
INLINE bool check_newcomers(MinimalSearch *search, Open open, const MinimalLists *lists,
                            size_t words) {
  if (is_worth_peeling(search, lists)) return peel_newcomers(search, open, lists, NO_EXAMPLE);
  size_t needed = examples_needed(search);
  size_t to_come = MAX(needed, 1);
  RowFilter filter = open_agreement_filter(open, NO_EXAMPLE, to_come - 1, search->seen, words);
  size_t usable = filter_span(&search->state->pace, &filter, &lists->rows, lists->newcomers, NULL);
  if (usable < to_come) return false;
  if (!keep_open(search, open, opposite_examples(search->seen), words)) return false;
  return to_come == 1 || keep_open(search, open, search->seen, words);
}

/* ---- The lists of a new level */

/* Appends the rows that have the example, and returns where they lie. */
INLINE RowSpan keep_fitting(MinimalSearch *search, Open open, Example example,
                            const MinimalLists *from, RowSpan span, MinimalLists *to,
                            size_t words) {
  RowFilter filter = {
      .words = words, .required = example, .counted = {open.with[0], open.with[1]}, .most = NONE};
  size_t begin = to->rows.count;
  if (span_length(span)) filter_span(&search->state->pace, &filter, &from->rows, span, &to->rows);
  return (RowSpan){begin, to->rows.count};
}

INLINE bool add_example_with_width(MinimalSearch *search, Open open, Example example,
                                   const MinimalLists *from, MinimalLists *to, size_t words) {
  /* Most nodes end here, so it comes before the lists are copied. */
  if (is_worth_peeling(search, from) && !peel_newcomers(search, open, from, example)) return false;
  size_t begin = 0;
  for (size_t i = 0; i < from->witness_ends.count; i++) {
    RowSpan witnesses = {begin, from->witness_ends.at[i]};
    if (!filter_witnesses(search, open, example, from, witnesses, to, words)) return false;
    begin = witnesses.end;
  }
  /* The newcomers that the new example refutes are its witnesses. */
  if (!filter_witnesses(search, open, example ^ 1, from, from->newcomers, to, words)) return false;
  to->newcomers = keep_fitting(search, open, example, from, from->newcomers, to, words);
  to->others = keep_fitting(search, open, example, from, from->others, to, words);
  return !span_length(fitting_rows(to)) || check_newcomers(search, open, to, words);
}

/* Fills empty lists from those of the level above. Returns false at a dead end. */
HOT static bool add_example(MinimalSearch *search, Open open, Example example,
                            const MinimalLists *from, MinimalLists *to) {
  return BY_WIDTH(search->state->words, add_example_with_width, search, open, example, from, to);
}

static Status build_root_lists(MinimalSearch *search, const SearchLevel *root, bool *alive) {
  const MinimalTree *tree = search->tree;
  task_close_others(tree->task, root->open);
  TRY(reach_slot(search, root->slot));
  MinimalLists *lists = &search->slots.at[root->slot];
  lists->rows = tree->hypotheses;                  /* borrowed: no other level gets this slot */
  size_t targets = tree->task->cls->targets.count; /* which alone may be witnesses */
  lists->newcomers = (RowSpan){0, targets};
  lists->others = (RowSpan){targets, tree->hypotheses.count};
  *alive = check_newcomers(search, root->open, lists, search->state->words);
  return DIMSAT_OK;
}

static Status build_lists(MinimalSearch *search, const SearchLevel *level, bool *alive) {
  SearchState *state = search->state;
  if (!state->depth) return build_root_lists(search, level, alive);
  const SearchLevel *above = level - 1;
  TRY(reach_slot(search, above->slot + 1));
  MinimalLists *from = &search->slots.at[above->slot];
  MinimalLists *to = from + 1;
  to->rows.count = 0;
  to->witness_ends.count = 0;
  TRY(column_major_reserve(&state->arena, &to->rows, from->others.end));
  TRY(RESERVE(&state->arena, to->witness_ends, from->witness_ends.count + 1));
  *alive = add_example(search, level->open, above->branch.example, from, to);
  if (level->slot == above->slot) {
    ASSERT_HOT(level->slot != 0);
    MinimalLists spent = *from;
    *from = *to;
    *to = spent;
  }
  return DIMSAT_OK;
}

/* The sample is minimal and outside H. */
static Status evaluate_sample(MinimalSearch *search) {
  const SearchState *state = search->state;
  if (state->depth <= incumbent_best(search->incumbent)) return DIMSAT_OK;
  if (search->extender) return extender_evaluate(search->extender);
  const ConsistencyTask *task = search->tree->task;
  if (task->referee)
    return task->referee(task->referee_context, state->arena.run, state->sample, state->sample);
  return incumbent_offer(task->incumbent, state->sample.labels, state->sample.support);
}

HOT static Status step(SearchState *state, SearchLevel *level) {
  MinimalSearch *search = state->own;
  ASSERT_HOT(state->depth == sample_breadth(state->sample, state->words));
  bool alive = enough_open(search, level->open, state->words);
  if (alive && level->fresh) TRY(build_lists(search, level, &alive));
  if (!alive) return DIMSAT_OK;

  MinimalLists *lists = &search->slots.at[level->slot];
  if (level->fresh) {
    RowSpan fitting = fitting_rows(lists);
    if (!span_length(fitting)) return evaluate_sample(search);
    if (state->depth == search->tree->most_examples) return DIMSAT_OK;
    size_t fewest = fewest_refuters(&state->pace, level->open, &lists->rows, fitting);
    TRY(branching_prepare(&state->arena, &state->pace, level->open, &lists->rows, fitting, fewest,
                          &lists->branching));
  }
  level->branch = branching_choose(&state->pace, level->open, &lists->branching);
  return DIMSAT_OK;
}

static Status rules_for(Arena *arena, MinimalTree kind, SearchRules *out) {
  MinimalTree *tree = NEW(arena, MinimalTree, 1);
  if (!tree) return DIMSAT_NO_MEMORY;
  *tree = kind;
  *out = (SearchRules){.start = start, .step = step, .shared = tree};
  const Class *cls = tree->task->cls;
  return column_major_from_rows(arena, tree->others ? &cls->targets : &cls->hypotheses,
                                &tree->hypotheses);
}

Status centre_rules(Arena *arena, const ConsistencyTask *task, SearchRules *out) {
  MinimalTree tree = {.task = task, .most_examples = NONE};
  return rules_for(arena, tree, out);
}

Status sized_centre_rules(Arena *arena, const ConsistencyTask *task, SearchRules *out) {
  MinimalTree tree = {.task = task, .most_examples = task->incumbent->ceiling};
  return rules_for(arena, tree, out);
}

Status extended_centre_rules(Arena *arena, const ConsistencyTask *task, SearchRules *out) {
  const Class *cls = task->cls;
  size_t targets = cls->targets.count;
  Rows other_rows = rows_slice(&cls->hypotheses, targets, cls->hypotheses.count - targets);
  ColumnMajor *others = NEW(arena, ColumnMajor, 1);
  if (!others) return DIMSAT_NO_MEMORY;
  TRY(column_major_from_rows(arena, &other_rows, others));
  MinimalTree tree = {.task = task, .most_examples = NONE, .others = others};
  return rules_for(arena, tree, out);
}
