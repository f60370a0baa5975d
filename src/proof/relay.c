/* The head is the first leg that is not yet all in the file. Its thread never waits, and a thread
 * waits only for the head to move or for a failure, so some thread always gets on. */
#include "proof/relay.h"

#include "base/pool.h"
#include "base/tuning/proof.h"

typedef struct {
  Arena arena;
  VECTOR(char) text; /* that is not yet in the file */
  bool finished;
} RelayLeg;

typedef struct {
  Prover *prover;
  RelayedText *write;
  const void *context;
  Run run; /* halted by a failure */

  pthread_mutex_t lock; /* for the rest, and for the file */
  pthread_cond_t changed;
  RelayLeg *legs; /* leg i is at i % RELAY_WINDOW */
  size_t head, claimed;
  size_t waiting_bytes; /* in finished legs */
  size_t most_bytes;    /* for that sum, and for all the other legs together */
  bool failed;
} Relay;

struct RelayRunner {
  Relay *relay;
  size_t reached; /* the legs that it has come to */
  RelayLeg *leg;  /* the last of them, or NULL if that is another's */
};

void relay_put(RelayRunner *runner, char character) {
  RelayLeg *leg = runner->leg;
  if (!leg || leg->arena.exhausted) return;
  Status status = PUSH(&leg->arena, leg->text, character);
  leg->arena.exhausted = status != DIMSAT_OK;
}

/* ---- These hold the lock */

static Status write_out(Relay *relay, RelayLeg *leg) {
  size_t count = leg->text.count;
  leg->text.count = 0;
  if (!count || fwrite(leg->text.at, 1, count, relay->prover->out) == count) return DIMSAT_OK;
  return run_io_fail(&relay->run, "write", "the proof");
}

static Status wait_for_change(Relay *relay) {
  if (!relay->failed) pthread_cond_wait(&relay->changed, &relay->lock);
  return relay->failed ? DIMSAT_INTERRUPTED : DIMSAT_OK;
}

static Status drain_leg(RelayRunner *runner) {
  Relay *relay = runner->relay;
  while (relay->head != runner->reached - 1) TRY(wait_for_change(relay));
  return write_out(relay, runner->leg);
}

static Status finish_leg(RelayRunner *runner) {
  Relay *relay = runner->relay;
  if (!runner->leg) return DIMSAT_OK;
  if (runner->leg->arena.exhausted) return DIMSAT_NO_MEMORY;
  runner->leg->finished = true;
  relay->waiting_bytes += runner->leg->text.count;
  runner->leg = NULL;
  while (relay->legs[relay->head % RELAY_WINDOW].finished) {
    RelayLeg *head = &relay->legs[relay->head % RELAY_WINDOW];
    relay->waiting_bytes -= head->text.count;
    TRY(write_out(relay, head));
    arena_close(&head->arena);
    *head = (RelayLeg){0};
    relay->head++;
  }
  pthread_cond_broadcast(&relay->changed);
  return DIMSAT_OK;
}

static bool has_room_for(const Relay *relay, size_t leg) {
  if (leg == relay->head) return true;
  return leg - relay->head < RELAY_WINDOW && relay->waiting_bytes < relay->most_bytes;
}

static Status change_legs(RelayRunner *runner) {
  Relay *relay = runner->relay;
  TRY(finish_leg(runner));
  size_t leg = runner->reached++;
  if (leg < relay->claimed) return DIMSAT_OK;
  relay->claimed++;
  while (!has_room_for(relay, leg)) TRY(wait_for_change(relay));
  runner->leg = &relay->legs[leg % RELAY_WINDOW];
  runner->leg->arena = arena_open(&relay->run);
  return DIMSAT_OK;
}

/* ---- The threads */

static Status with_lock(Status (*action)(RelayRunner *), RelayRunner *runner) {
  pthread_mutex_lock(&runner->relay->lock);
  Status status = action(runner);
  pthread_mutex_unlock(&runner->relay->lock);
  return status;
}

Status relay_drain(RelayRunner *runner) {
  if (!runner->leg) return DIMSAT_OK;
  if (runner->leg->arena.exhausted) return DIMSAT_NO_MEMORY;
  const Relay *relay = runner->relay;
  bool is_long = runner->leg->text.count > relay->most_bytes / relay->run.settings.threads;
  return is_long ? with_lock(drain_leg, runner) : DIMSAT_OK;
}

Status relay_next_leg(Prover *own, bool *is_mine) {
  *is_mine = true;
  if (!own->cuts_legs) return DIMSAT_OK;
  TRY(with_lock(change_legs, own->runner));
  *is_mine = own->runner->leg != NULL;
  return DIMSAT_OK;
}

static void stop_others(Relay *relay) {
  run_halt(&relay->run);
  pthread_mutex_lock(&relay->lock);
  relay->failed = true;
  pthread_cond_broadcast(&relay->changed);
  pthread_mutex_unlock(&relay->lock);
}

static Status run_legs(void *context, unsigned worker) {
  (void)worker;
  Relay *relay = context;
  RelayRunner runner = {.relay = relay};
  Arena arena = arena_open(&relay->run);
  Prover own = {.cls = relay->prover->cls,
                .arena = &arena,
                .claim = relay->prover->claim,
                .runner = &runner,
                .cuts_legs = true};
  Status status = with_lock(change_legs, &runner);
  if (!status) status = relay->write(&own, relay->context);
  if (!status) status = with_lock(finish_leg, &runner);
  if (status) stop_others(relay);
  arena_close(&arena);
  return status;
}

static Status write_on_threads(Arena *scratch, Prover *prover, RelayedText *write,
                               const void *context) {
  Run *run = scratch->run;
  Relay relay = {.prover = prover,
                 .write = write,
                 .context = context,
                 .run = run_child(run, 0),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER,
                 .legs = NEW(scratch, RelayLeg, RELAY_WINDOW),
                 .most_bytes = MIN(RELAY_MOST_BYTES, run->settings.memory / RELAY_MEMORY_DIVISOR)};
  if (!relay.legs) return DIMSAT_NO_MEMORY;
  Status status = pool_run(run->settings.threads, run_legs, &relay);
  assert(status || relay.head == relay.claimed);
  for (size_t i = 0; i < RELAY_WINDOW; i++)
    if (relay.legs[i].arena.run) arena_close(&relay.legs[i].arena);
  return status;
}

static Status write_alone(Arena *scratch, Prover *prover, RelayedText *write, const void *context) {
  Prover own = *prover;
  own.arena = scratch;
  own.cuts_legs = false;
  Status status = write(&own, context);
  prover->pace = own.pace;
  return status;
}

Status relay_write(Prover *prover, RelayedText *write, const void *context) {
  Run *run = prover->arena->run;
  Arena scratch = arena_open(run);
  bool is_small = prover->cls->hypotheses.count * prover->cls->points < RELAY_FEWEST_LABELS;
  bool alone = prover->runner || is_small || run->settings.threads == 1;
  Status status = alone ? write_alone(&scratch, prover, write, context)
                        : write_on_threads(&scratch, prover, write, context);
  arena_close(&scratch);
  return status;
}
