/* The table of teachers, a run, and the teachers that are no more than a few lines. */
#include "learn/teacher.h"

#include "learn/worst.h"

const Teacher *const TEACHERS[] = {&WORST, &TARGET, &SAMPLE, &FINGERPRINT, &DISTRIBUTION, NULL};

static Status take_turn(Play *play, const Teacher *teacher, void *self, Turn *turn) {
  Strategy *strategy = play->strategy;
  size_t step = play->turns.count;
  TRY(strategy_ask(strategy, step, play->state, &turn->query));
  turn->answer = ANSWER_YES;
  if (turn->query.kind == QUERY_NONE) return DIMSAT_OK;
  TRY(teacher->answer(self, play, &turn->query, &turn->answer));
  if (turn->answer != ANSWER_YES)
    TRY(strategy_next(strategy, step, play->state, turn->answer, &play->state));
  turn->left = strategy_space(strategy, play->state)->count;
  TRY(PUSH(strategy->room->arena, play->turns, *turn));
  play->queries += turn->query.kind != QUERY_EXAMPLE;
  return DIMSAT_OK;
}

Status play_run(Strategy *strategy, const Teacher *teacher, Play *out) {
  *out = (Play){.strategy = strategy, .state = STATE_START, .target = NONE};
  void *self;
  Turn turn;
  TRY(teacher->open(out, &self));
  do TRY(take_turn(out, teacher, self, &turn));
  while (turn.answer != ANSWER_YES);
  /* An adversary says "yes" only when one target is left. */
  out->target =
      out->scenario ? out->scenario->target : space_first(strategy_space(strategy, out->state));
  return out->cut_short;
}

typedef struct {
  Scenario scenario;
  Random random;
  Word *scratch;
  const LongestRun *longest;
  size_t replayed;
} Desk;

/* Binds the teacher to the user's target, if there is one. Any error counts. */
static Status open_desk(Play *play, void **self) {
  Classroom *room = play->strategy->room;
  Desk *desk = *self = NEW(room->arena, Desk, 1);
  Weights *everywhere = weights_uniform(room->arena, room->cls->points);
  Word *scratch = NEW(room->arena, Word, room->cls->words);
  if (!desk || !everywhere || !scratch) return DIMSAT_NO_MEMORY;
  *desk = (Desk){{room->target, everywhere}, {room->seed}, scratch, NULL, 0};
  if (room->target != NONE) play->scenario = &desk->scenario;
  return DIMSAT_OK;
}

/* Replays the longest run. Its states are all in the strategy, so that works after a stop too. */
static Status answer_worst(void *self, Play *play, const Query *query, Example *answer) {
  Desk *desk = self;
  (void)query;
  if (!desk->longest) {
    WorstSearch *search;
    TRY(worst_new(play->strategy->room->arena, play->strategy, play->scenario, &search));
    Status status = worst_search(search, play->state, SIZE_MAX, &desk->longest);
    if (status && (!stopped_early(status) || !desk->longest->queries)) return status;
    play->cut_short = status;
  }
  bool more = desk->replayed < desk->longest->answers.count;
  *answer = more ? desk->longest->answers.at[desk->replayed++] : ANSWER_YES;
  return DIMSAT_OK;
}

/* Its counterexample is the first wrong point. */
static Status answer_target(void *self, Play *play, const Query *query, Example *answer) {
  const Class *cls = play->strategy->room->cls;
  Desk *desk = self;
  size_t point = query->point;
  if (query->kind != QUERY_MEMBERSHIP) {
    query_drawable(cls, play->scenario, query, desk->scratch);
    point = bits_next(desk->scratch, cls->words, 0);
  }
  *answer = point == NONE ? ANSWER_YES : scenario_example(cls, play->scenario, point);
  return DIMSAT_OK;
}

static Status open_distribution(Play *play, void **self) {
  Classroom *room = play->strategy->room;
  const Scenarios *scenarios = &room->scenarios;
  TRY(open_desk(play, self));
  Desk *desk = *self;
  const Weights *priors = NULL;
  if (scenarios->priors) TRY(weights_from(room->arena, scenarios->priors, &priors));
  play->scenario = &scenarios->at[priors ? weights_draw(priors, priors->support, &desk->random)
                                         : random_below(&desk->random, scenarios->count)];
  return DIMSAT_OK;
}

/* With examples it is the teacher of D-samples, who turns into an adversary after them. */
static Status answer_distribution(void *self, Play *play, const Query *query, Example *answer) {
  Desk *desk = self;
  if (play->strategy->examples && query->kind != QUERY_EXAMPLE)
    return answer_worst(self, play, query, answer);
  *answer =
      query_draw(play->strategy->room->cls, play->scenario, query, &desk->random, desk->scratch);
  return DIMSAT_OK;
}

const Teacher WORST = {"worst", open_desk, answer_worst};
const Teacher TARGET = {"target", open_desk, answer_target};
const Teacher DISTRIBUTION = {"distribution", open_distribution, answer_distribution};
