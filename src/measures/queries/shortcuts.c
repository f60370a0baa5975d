/* A shortcut that settles a turn is taken to have saved the mean work of the turns that were played
 * with that budget. */
#include "measures/queries/shortcuts.h"

#include "base/tuning/queries.h"
#include "measures/queries/endgame.h"
#include "measures/queries/majority.h"

typedef struct {
  size_t work, successes;
} ShortcutAccount;

/* For the turns with one budget. */
typedef struct {
  size_t played, work_played;
  ShortcutAccount shapes, majority;
  ShortcutAccount failed_endgames; /* one that ends counts as played */
} BudgetAccounts;

struct Shortcuts {
  Arena *arena;
  Pace *pace;
  GameTable *shapes;
  ShapeFinder *finder;
  MajorityTeacher *teacher; /* NULL with equivalence queries */
  Endgame *endgame;         /* NULL without a list of hypotheses */
  BudgetAccounts *accounts; /* by budget */
  size_t spent, saved;      /* by all of them */
};

Status shortcuts_new(Arena *arena, const Class *cls, const GameRules *rules, GameTable *shapes,
                     Pace *pace, Shortcuts **out) {
  Shortcuts *shortcuts = NEW(arena, Shortcuts, 1);
  /* Counting wins any budget over the number of points. */
  BudgetAccounts *accounts = NEW(arena, BudgetAccounts, cls->points + 1);
  if (!shortcuts || !accounts) return DIMSAT_NO_MEMORY;
  *shortcuts = (Shortcuts){.arena = arena, .pace = pace, .shapes = shapes, .accounts = accounts};
  TRY(shape_finder_new(arena, &rules->maker.columns, &shortcuts->finder));
  if (rules->queries == QUERIES_MQ)
    TRY(majority_teacher_new(arena, &cls->targets, &shortcuts->teacher));
  else if (!rules->any_hypothesis)
    TRY(endgame_new(arena, &cls->hypotheses, rules->queries, &shortcuts->endgame));
  *out = shortcuts;
  return DIMSAT_OK;
}

static size_t mean_work(const BudgetAccounts *accounts) {
  return accounts->work_played / (accounts->played + 1);
}

/* An empty account pays, so a game with very many budgets also needs a limit on them all. */
static bool pays(const Shortcuts *shortcuts, const BudgetAccounts *accounts,
                 ShortcutAccount account, size_t share_divisor) {
  size_t whole_share = shortcuts->pace->work / SHORTCUTS_WHOLE_SHARE_DIVISOR;
  if (shortcuts->spent > shortcuts->saved + whole_share) return false;
  size_t saved = account.successes * mean_work(accounts);
  return account.work <= saved + accounts->work_played / share_divisor;
}

/* Charges the work since the trail's start, which then moves on. */
static void charge(Shortcuts *shortcuts, const BudgetAccounts *accounts, ShortcutTrail *trail,
                   Outcome outcome, ShortcutAccount *account) {
  size_t work = shortcuts->pace->work - trail->started;
  trail->started = shortcuts->pace->work;
  account->work += work;
  shortcuts->spent += work;
  if (outcome == OUTCOME_OPEN) return;
  account->successes++;
  shortcuts->saved += mean_work(accounts);
}

static GameKey key_of_shape(const ShortcutTrail *trail) {
  return game_key(trail->shape.at, trail->shape.count);
}

static Status keep_shape(Shortcuts *shortcuts, const GameTurn *turn, const ShortcutTrail *trail,
                         Outcome outcome) {
  if (!trail->shape.count) return DIMSAT_OK;
  return game_table_add(shortcuts->shapes, key_of_shape(trail), turn->budget, outcome);
}

static Status try_shape(Shortcuts *shortcuts, const GameTurn *turn, ShortcutTrail *trail,
                        Outcome *outcome) {
  BudgetAccounts *accounts = &shortcuts->accounts[turn->budget];
  if (!pays(shortcuts, accounts, accounts->shapes, SHORTCUT_SHARE_DIVISOR)) return DIMSAT_OK;
  if (!shape_fits(turn)) return DIMSAT_OK;
  TRY(shape_find(shortcuts->finder, turn, shortcuts->pace, &trail->shape));
  *outcome = game_table_find(shortcuts->shapes, key_of_shape(trail), turn->budget);
  charge(shortcuts, accounts, trail, *outcome, &accounts->shapes);
  return DIMSAT_OK;
}

static Status try_majority(Shortcuts *shortcuts, const GameTurn *turn, ShortcutTrail *trail,
                           Outcome *outcome) {
  BudgetAccounts *accounts = &shortcuts->accounts[turn->budget];
  if (!pays(shortcuts, accounts, accounts->majority, SHORTCUT_SHARE_DIVISOR)) return DIMSAT_OK;
  bool teacher_wins;
  TRY(majority_teacher_wins(shortcuts->teacher, turn, &teacher_wins));
  size_t labels = turn->position.size * turn->position.splits.count;
  shortcuts->pace->work += MAJORITY_WORK_PER_LABEL * labels;
  *outcome = teacher_wins ? OUTCOME_LOST : OUTCOME_OPEN;
  charge(shortcuts, accounts, trail, *outcome, &accounts->majority);
  return teacher_wins ? keep_shape(shortcuts, turn, trail, *outcome) : DIMSAT_OK;
}

static Status try_endgame(Shortcuts *shortcuts, const GameTurn *turn, ShortcutTrail *trail,
                          Outcome *outcome) {
  BudgetAccounts *accounts = &shortcuts->accounts[turn->budget];
  if (!pays(shortcuts, accounts, accounts->failed_endgames, ENDGAME_SHARE_DIVISOR))
    return DIMSAT_OK;
  if (!endgame_takes(turn)) return DIMSAT_OK;
  *outcome = endgame_play(shortcuts->endgame, turn, &shortcuts->pace->work);
  if (*outcome != OUTCOME_OPEN) return shortcuts_learn(shortcuts, turn, trail, *outcome);
  charge(shortcuts, accounts, trail, *outcome, &accounts->failed_endgames);
  return DIMSAT_OK;
}

Status shortcuts_try(Shortcuts *shortcuts, const GameTurn *turn, ShortcutTrail *trail,
                     Outcome *outcome) {
  *outcome = OUTCOME_OPEN;
  trail->shape.count = 0;
  trail->started = shortcuts->pace->work;
  TRY(try_shape(shortcuts, turn, trail, outcome));
  if (*outcome != OUTCOME_OPEN) return DIMSAT_OK;
  if (shortcuts->teacher) return try_majority(shortcuts, turn, trail, outcome);
  return shortcuts->endgame ? try_endgame(shortcuts, turn, trail, outcome) : DIMSAT_OK;
}

Status shortcuts_learn(Shortcuts *shortcuts, const GameTurn *turn, const ShortcutTrail *trail,
                       Outcome outcome) {
  BudgetAccounts *accounts = &shortcuts->accounts[turn->budget];
  accounts->played++;
  accounts->work_played += shortcuts->pace->work - trail->started;
  return keep_shape(shortcuts, turn, trail, outcome);
}
