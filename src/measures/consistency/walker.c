#include "measures/consistency/walker.h"

enum { NODE_WORK = 100, POLL_WORK = 100000 };

static Status reach_depth(Walker *walker, size_t depth) {
  if (depth < walker->levels.count) return DIMSAT_OK;
  size_t words = walker->words;
  Word *bits = NEW(&walker->arena, Word, 3 * words);
  if (!bits) return DIMSAT_NO_MEMORY;
  return PUSH(&walker->arena, walker->levels,
              (Level){.open = {{bits, bits + words}}, .support = bits + 2 * words});
}

Status walker_open(Run *run, Quest *quest, const Rules *rules, Walker *walker) {
  *walker = (Walker){
      .arena = arena_open(run), .quest = quest, .rules = rules, .words = quest->cls->words};
  TRY(sample_new(&walker->arena, quest->cls->points, &walker->sample));
  TRY(reach_depth(walker, 0));
  if (quest->group->count && !(quest->rules_off & RULE_ORBITS))
    TRY(dominance_new(&walker->arena, quest->group, !(quest->rules_off & RULE_IMAGES),
                      &walker->dominance));
  return rules->start(walker);
}

static Level *current(const Walker *walker) { return &walker->levels.at[walker->depth]; }

Status walker_force(Walker *walker, Example example) {
  Open open = current(walker)->open;
  sample_add(walker->sample, example);
  open_close(open, example);
  open_close(open, example ^ 1);
  return walker->dominance ? dominance_include(walker->dominance, example, open) : DIMSAT_OK;
}

static Status descend(Walker *walker) {
  TRY(reach_depth(walker, walker->depth + 1));
  Level *level = current(walker), *next = level + 1;
  Example branch = level->branch;
  level->turns = walker->way.count;
  TRY(PUSH(&walker->arena, walker->way, (Turn){branch, true}));
  bits_copy(next->open.with[0], level->open.with[0], 2 * walker->words);
  next->slot = level->slot + (!level->last || !walker->depth);
  next->fresh = true;
  walker->depth++;
  if (walker->dominance) TRY(dominance_decide(walker->dominance, branch, next->open));
  return bit_get(walker->sample.support, example_point(branch)) ? DIMSAT_OK
                                                                : walker_force(walker, branch);
}

static Status exhaust(Walker *walker, Example example) {
  Open open = current(walker)->open;
  open_close(open, example);
  TRY(PUSH(&walker->arena, walker->way, (Turn){example, false}));
  return walker->dominance ? dominance_exhaust(walker->dominance, example, open) : DIMSAT_OK;
}

static Status step(Walker *walker) {
  if ((walker->work += NODE_WORK) >= walker->next_poll) {
    walker->next_poll = walker->work + POLL_WORK;
    TRY(run_poll(walker->arena.run));
  }
  Level *level = current(walker);
  level->branch = NO_EXAMPLE;
  level->last = false;
  if (!quest_over(walker->quest)) TRY(walker->rules->step(walker, level));
  level->fresh = false;
  bits_copy(level->support, walker->sample.support, walker->words);
  return DIMSAT_OK;
}

Status walker_skip(Walker *walker, bool *alive) {
  do {
    *alive = walker->depth && !quest_over(walker->quest);
    if (!*alive) return DIMSAT_OK;
    walker->depth--;
    if (walker->dominance) dominance_back(walker->dominance);
  } while (current(walker)->last);
  Level *level = current(walker);
  sample_from_row(walker->sample, walker->sample.labels, level->support, walker->words);
  walker->way.count = level->turns;
  return exhaust(walker, level->branch);
}

Status walker_advance(Walker *walker, bool *alive) {
  TRY(step(walker));
  return current(walker)->branch == NO_EXAMPLE ? walker_skip(walker, alive) : descend(walker);
}

static bool sample_has(Sample sample, Example example) {
  return bit_get(sample.support, example_point(example)) &&
         sample_example(sample, example_point(example)) == example;
}

/* The rules may know more now than when the cube was made, and so have closed or forced one of its
 * examples. They only ever exclude samples that cannot beat the best, so they are believed. */
Status walker_enter(Walker *walker, const Turn *turns, size_t count, bool *alive) {
  walker->depth = walker->way.count = 0;
  bits_clear(walker->sample.support, walker->words);
  bits_clear(walker->sample.labels, walker->words);
  if (walker->dominance) dominance_reset(walker->dominance);
  Level *root = current(walker);
  root->fresh = true;
  for (size_t label = 0; label < 2; label++)
    bits_fill(root->open.with[label], walker->quest->cls->points);
  *alive = false;
  for (size_t i = 0; i < count; i++) {
    Example example = turns[i].example;
    if (!turns[i].taken) {
      if (sample_has(walker->sample, example)) return DIMSAT_OK;
      TRY(exhaust(walker, example));
      continue;
    }
    TRY(step(walker));
    Level *level = current(walker);
    if (level->branch == NO_EXAMPLE ||
        !(open_has(level->open, example) || sample_has(walker->sample, example)))
      return DIMSAT_OK;
    level->branch = example;
    level->last = true;
    TRY(descend(walker));
  }
  *alive = true;
  return DIMSAT_OK;
}

Status walker_give(Walker *walker, Arena *arena, Cube *cube) {
  *cube = (Cube){0};
  Level *level = walker->levels.at;
  while (level < current(walker) && level->last) level++;
  if (level == current(walker)) return DIMSAT_OK;
  for (size_t i = 0; i < level->turns; i++) TRY(PUSH(arena, *cube, walker->way.at[i]));
  level->last = true;
  return PUSH(arena, *cube, (Turn){level->branch, false});
}
