/* Self-directed learning (Goldman and Sloan): the mistakes of the best learner who picks each point
 * and predicts its label. predictions.h has the game. */
#include "base/tuning/queries.h"
#include "encodings/unknown_class/quantity.h"
#include "measures/laws/additive.h"
#include "measures/narrowing.h"
#include "measures/queries/predictions.h"
#include "measures/queries/tree.h"
#include "measures/schedule.h"
#include "proof/lemmas.h"

static Status start_from_all(PredictionGame *game, size_t budget) {
  return position_of_all(&game->maker, &game->positions[budget]);
}

/* ---- The value and its strategy */

static Status choose_node(Analysis *analysis, void *solver, const TreePlace *place,
                          TreeNode *node) {
  if (tree_place_size(place) == 1) {
    tree_make_leaf(place, NODE_TARGET, node);
    return DIMSAT_OK;
  }
  PredictionGame *game = solver;
  const Rows *targets = &analysis->cls->targets;
  size_t words = words_for(targets->count);
  Example cheap;
  TRY(position_of_space(&game->maker, place->space, words, &game->positions[place->budget]));
  TRY(predictions_find_cheap(game, place->budget, &cheap));
  if (cheap == NO_EXAMPLE) return DIMSAT_OK;
  node->kind = NODE_POINT;
  node->subject = example_point(cheap);
  FOR_EACH_BIT (c, place->space, words) {
    node->row = rows_at(targets, c);
    if (bit_get(node->row, node->subject) != example_label(cheap)) break;
  }
  return DIMSAT_OK;
}

static Status keep_strategy(Analysis *analysis, PredictionGame *game, Result *result) {
  TreePlan plan = {.queries = QUERIES_PREDICTIONS,
                   .choose = choose_node,
                   .solver = game,
                   .height = (size_t)result->upper.numerator};
  game->allowance = MIN(GAME_STRATEGY_POSITIONS, tree_affordable_nodes(analysis->cls));
  Status status = tree_keep(analysis, plan, result);
  /* The goal is met, with or without the strategy. */
  return stopped_early(status) ? DIMSAT_OK : status;
}

static Status try_budgets(PredictionGame *game, Analysis *analysis, Goal goal, Result *result) {
  Outcome outcome = OUTCOME_LOST;
  while (!result_meets(result, goal) && outcome != OUTCOME_OPEN) {
    size_t budget = least_open(result, goal);
    TRY(start_from_all(game, budget));
    TRY(predictions_play(game, budget, true, &outcome));
    if (outcome == OUTCOME_LOST) result_raise(analysis, result, value_of((int64_t)budget + 1));
    if (outcome != OUTCOME_WON) continue;
    tree_drop(analysis, result);
    result_cap(analysis, result, value_of((int64_t)budget));
  }
  return DIMSAT_OK;
}

/* The table lets each round go on from about where the last one gave up. */
static Status play_rounds(PredictionGame *game, Analysis *analysis, Goal goal, Result *result) {
  const Group *group;
  TRY(analysis_symmetry(analysis, result->measure, &group));
  stabiliser_chain_reset(game->chain, group);
  for (size_t positions = GAME_FIRST_POSITIONS; !result_meets(result, goal);) {
    if (positions <= NONE / 2) positions *= 2;
    game->allowance = positions;
    double started = clock_seconds();
    TRY(try_budgets(game, analysis, goal, result));
    double seconds = (clock_seconds() - started) / GAME_BORROWING_DIVISOR;
    if (!result_meets(result, goal))
      TRY(analysis_borrow(analysis, result, BOUND_LOWER, seconds, &goal));
  }
  return analysis_keep_borrowed(analysis, result, BOUND_LOWER);
}

static Status find_value(Arena *scratch, Analysis *analysis, Goal goal, Result *result) {
  PredictionGame game;
  size_t most = (size_t)result->upper.numerator;
  TRY(predictions_open(scratch, &analysis->cls->targets, NULL, most, &game));
  game.allowance = GAME_FIRST_POSITIONS;
  TRY(try_budgets(&game, analysis, goal, result));
  if (!result_meets(result, goal)) TRY(play_rounds(&game, analysis, goal, result));
  bool upper_meets_goal = result_exact(result) || result->upper.numerator <= goal.floor;
  return upper_meets_goal ? keep_strategy(analysis, &game, result) : DIMSAT_OK;
}

static Status narrow(Analysis *analysis, Goal goal, Result *result) {
  return narrow_with_scratch(find_value, analysis, goal, result);
}

static bool node_is_legal(const TreePlace *place, const TreeNode *node) {
  if (node->kind == NODE_POINT) return place->budget && node->row && node->children == 2;
  if (node->kind != NODE_TARGET) return false;
  return tree_place_size(place) == 1 && bit_get(place->space, node->subject);
}

static bool check(Arena *scratch, const Class *cls, const Result *result) {
  const Tree *tree = &result->witness.tree;
  if (!tree->count) return true;
  size_t mistakes = (size_t)result->upper.numerator;
  return tree_check(scratch, cls, QUERIES_PREDICTIONS, node_is_legal, mistakes, tree);
}

/* ---- Proofs */

/* Writes a lemma that the core of positions[budget] is lost, after those about its sides. */
static Status prove_lost(PredictionGame *game, LemmaBook *book, size_t budget, Lemma *lemma) {
  GamePosition *position = &game->positions[budget];
  Outcome outcome;
  *lemma = lemma_about(book, position->agreed);
  if (lemma->bound != NONE && lemma->bound > budget) return DIMSAT_OK;
  TRY(predictions_play(game, budget, false, &outcome));
  if (outcome == OUTCOME_WON) return prover_disagree(book->prover, "a better learner");
  *lemma = lemma_about(book, position->agreed);
  if (lemma->bound != NONE && lemma->bound > budget) return DIMSAT_OK;

  size_t first_cited = book->cited.count;
  /* With a budget of 1 the checker sees for itself that each side has two targets. */
  for (size_t answer = 0; budget > 1 && answer < position_answers(position); answer++) {
    Example example = position_example(position, answer);
    TRY(position_after(&game->maker, position, example, &game->positions[budget - 1]));
    TRY(prove_lost(game, book, budget - 1, lemma));
    TRY(lemma_cite(book, *lemma));
  }
  return lemma_state(book, position->agreed, budget + 1, first_cited, lemma);
}

static Status prove_lower(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  (void)result;
  PredictionGame game;
  LemmaBook book;
  Lemma lemma;
  TRY(predictions_open(prover->arena, &prover->cls->targets, NULL, bound - 1, &game));
  TRY(lemma_book_open(prover->arena, prover->cls->points, prover, &book));
  TRY(start_from_all(&game, bound - 1));
  return prove_lost(&game, &book, bound - 1, &lemma);
}

/* Writes the strategy for positions[budget], down to where halving wins. */
static Status prove_won(Prover *prover, PredictionGame *game, size_t budget) {
  GamePosition *position = &game->positions[budget];
  while (!predictions_win_by_halving(position->size, budget)) {
    Example cheap;
    TRY(predictions_find_cheap(game, budget, &cheap));
    if (cheap == NO_EXAMPLE) return prover_disagree(prover, "a core");
    write_number(prover, cheap, '\n');
    TRY(prover_spend(prover, position->splits.count * position->targets.count));
    TRY(position_after(&game->maker, position, cheap, &game->positions[budget - 1]));
    TRY(prove_won(prover, game, budget - 1));
    sparse_keep(&position->targets, &game->maker.columns, cheap ^ 1, &position->targets);
    position_recount(&game->maker, position);
  }
  return DIMSAT_OK;
}

static Status prove_upper(Prover *prover, Analysis *analysis, const Result *result, size_t bound) {
  (void)analysis;
  (void)result;
  if (predictions_win_by_halving(prover->cls->targets.count, bound)) return DIMSAT_OK;
  PredictionGame game;
  TRY(predictions_open(prover->arena, &prover->cls->targets, NULL, bound, &game));
  TRY(start_from_all(&game, bound));
  return prove_won(prover, &game, bound);
}

/* The mistakes on a target teach it against those that come later in the strategy (Doliwa, Fan,
 * Simon and Zilles). A learner with a mistake bound for any order of points may pick one. */
static const Inequality SELF_DIRECTED_INEQUALITIES[] = {
    {.lesser = &RTD, .greater = &SELF_DIRECTED}, {.lesser = &SELF_DIRECTED, .greater = &LDIM}, {0}};

const Measure SELF_DIRECTED = {
    .name = "self_directed",
    .summary = "mistakes of the best self-directed learner",
    .group = MEASURES_OF_QUERIES,
    .cost = 45,
    .inequalities = SELF_DIRECTED_INEQUALITIES,
    .bound = bound_by_halving,
    .narrow = narrow,
    .product_law = adds_with_tree,
    .legend = {.tree = "strategy, with the predicted label first", .point_verb = "predict"},
    .check = check,
    .unknown_class = &UNKNOWN_SELF_DIRECTED,
    .prove_lower = prove_lower,
    .prove_upper = prove_upper,
};
