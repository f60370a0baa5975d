/* A run: the limits on a computation, its progress line and the message of its last failure. */
#ifndef DIMSAT_BASE_RUN_H
#define DIMSAT_BASE_RUN_H

#include "base/assert.h"
#include "dimsat.h"
#include <pthread.h>
#include <stdatomic.h>

typedef DimsatStatus Status;
typedef DimsatRun Run;

#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first), nonnull(text)))
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define TRY(call)                                                                                  \
  do {                                                                                             \
    Status tried = (call);                                                                         \
    if (tried) return tried;                                                                       \
  } while (0)

/* For the calls of dimsat.h, which refuse bad arguments. `run` may be NULL, and is then refused. */
#define REQUIRE(run, condition)                                                                    \
  do {                                                                                             \
    if (!(run)) return DIMSAT_INVALID;                                                             \
    if (!(condition)) {                                                                            \
      run_fail(run, DIMSAT_INVALID, "%s needs: %s", __func__, #condition);                         \
      return DIMSAT_INVALID;                                                                       \
    }                                                                                              \
  } while (0)
/* Leaves NULL behind for a call that fails. */
#define CLEAR_OUTPUT(out) ((out) ? (void)(*(out) = NULL) : (void)0)

/* What a run shares with its children. */
typedef struct {
  pthread_mutex_t lock;
  _Atomic double next_watch;
  double next_progress;
  atomic_size_t bytes_held; /* see memory.h */
  atomic_size_t nodes;      /* see run_count_nodes */
  char message[1024], state[128];
  struct KnownFile *files; /* that were read or are being written: see files.h */
} Journal;

struct DimsatRun {
  DimsatSettings settings; /* with the defaults filled in */
  Run *parent;
  Journal *journal;
  double started, deadline;
  _Atomic Status stop;
  bool silent; /* run_state is ignored: for inner computations */
  /* Other work that takes turns with this run's: run_poll calls the nearest one, on whichever
   * thread polls. It may halt the run. */
  void (*interlude)(void *context, double now);
  void *interlude_context;
};

double clock_seconds(void);

/* A silent run that stops with `parent`, or alone after `seconds` (0: never) or run_halt. It needs
 * no freeing, and its settings may be changed, say to one thread. */
Run run_child(Run *parent, double seconds);
void run_halt(Run *run);
/* A child that is not silent: a share of the parent's time, which may be none at all. */
Run run_turn(Run *parent, double seconds);
/* Until the nearest deadline of the run and those above it: at least 0, and INFINITY for none. */
double run_seconds_left(const Run *run);
/* The same, but it goes on after `run` has stopped: for the little that must follow a stop. */
Run run_overtime(Run *run, double seconds);

/* DIMSAT_OK, or why to stop. Costs a clock reading; call it at least every few milliseconds. */
Status run_poll(Run *run);

/* Adds a search's nodes to the statistics. From any thread, once for a whole walk. */
static inline void run_count_nodes(Run *run, size_t nodes) {
  if (run->settings.record_steps) run->journal->nodes += nodes;
}

/* Records the message and returns `status`. The arguments may include dimsat_message(run). */
Status run_fail(Run *run, Status status, const char *format, ...) PRINTF_LIKE(3, 4);
Status run_no_memory(Run *run);
/* "cannot read NAME: " and the text for errno; or the run's stop, if its signal ended a wait. */
Status run_io_fail(Run *run, const char *verb, const char *name);
void run_note(Run *run, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sets what the progress line says. */
void run_state(Run *run, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether a computation ended without an answer and without a fault, so that its bounds hold. */
static inline bool stopped_early(Status status) { return status >= DIMSAT_TIMEOUT; }

#endif
