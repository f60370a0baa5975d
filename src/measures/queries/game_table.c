/* A table that is full starts again from nothing, which costs only time. */
#include "measures/queries/game_table.h"

/* No budget that the table holds is as small as the one, or as large as the other. */
static const KnownBudgets NOTHING_KNOWN = {.most_lost = 0, .least_won = UINT32_MAX};

GameTable game_table_empty(Arena *arena, size_t words) {
  size_t key_words = 2 * words;
  size_t entry_bytes = key_words * sizeof(Word) + sizeof(KnownBudgets) + 2 * sizeof(HashSlot);
  size_t bytes = arena->run->settings.memory / GAME_TABLE_MEMORY_DIVISOR;
  return (GameTable){.arena = arena,
                     .keys = rowset_empty(key_words * WORD_BITS),
                     .most_keys = bytes / entry_bytes};
}

Outcome game_table_find(const GameTable *table, const Word *key, size_t budget) {
  ASSERT_HOT(game_table_holds(budget));
  size_t index = rowset_find(&table->keys, key);
  if (index == NONE) return OUTCOME_OPEN;
  KnownBudgets known = table->known.at[index];
  if (budget <= known.most_lost) return OUTCOME_LOST;
  return budget >= known.least_won ? OUTCOME_WON : OUTCOME_OPEN;
}

Status game_table_add(GameTable *table, const Word *key, size_t budget, Outcome outcome) {
  ASSERT_HOT(game_table_holds(budget) && budget < UINT32_MAX && outcome != OUTCOME_OPEN);
  if (table->known.count > table->most_keys) {
    rowset_clear(&table->keys);
    table->known.count = 0;
  }
  /* Room comes first, so that no key is ever without its budgets. */
  TRY(RESERVE(table->arena, table->known, table->known.count + 1));
  size_t index;
  TRY(rowset_add(table->arena, &table->keys, key, &index));
  if (index == table->known.count) table->known.at[table->known.count++] = NOTHING_KNOWN;
  KnownBudgets *known = &table->known.at[index];
  if (outcome == OUTCOME_LOST)
    known->most_lost = MAX(known->most_lost, (uint32_t)budget);
  else
    known->least_won = MIN(known->least_won, (uint32_t)budget);
  ASSERT_HOT(known->most_lost < known->least_won);
  return DIMSAT_OK;
}
