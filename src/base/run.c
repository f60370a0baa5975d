/* A run stops once, for the first reason that comes up. A child looks at every run above it when it
 * polls, so no stop has to be passed down. */
#include "base/run.h"

#include "base/files.h"
#include "base/machine.h"
#include "base/tuning/runs.h"
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
  Run run;
  Journal journal;
} RootRun;

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double deadline_after(double seconds) {
  return seconds > 0 ? clock_seconds() + seconds : INFINITY;
}

/* ---- The calls of dimsat.h */

static bool settings_are_valid(const DimsatSettings *settings) {
  if (isnan(settings->seconds) || settings->seconds < 0) return false;
  return (unsigned)settings->engine <= DIMSAT_ENGINE_SAT;
}

/* Under `ulimit -v`, threads get at most half of the address space, and the data the rest. */
static unsigned threads_that_fit(unsigned threads) {
  while (threads > 1) {
    size_t reserved = (size_t)(threads - 1) * ADDRESS_SPACE_PER_THREAD;
    if (machine_address_space_has_room(2 * reserved)) break;
    threads--;
  }
  return threads;
}

static DimsatSettings with_defaults(DimsatSettings settings) {
  if (!settings.threads) settings.threads = machine_cores();
  settings.threads = threads_that_fit(MIN(settings.threads, MOST_THREADS));
  if (!settings.memory) settings.memory = (size_t)((double)machine_memory() * DEFAULT_MEMORY_SHARE);
  return settings;
}

Run *dimsat_run_new(const DimsatSettings *settings) {
  if (settings && !settings_are_valid(settings)) return NULL;
  RootRun *root = calloc(1, sizeof *root);
  if (!root) return NULL;
  Run *run = &root->run;
  run->settings = with_defaults(settings ? *settings : (DimsatSettings){0});
  run->journal = &root->journal;
  pthread_mutex_init(&run->journal->lock, NULL);
  run->started = clock_seconds();
  dimsat_run_restart(run);
  return run;
}

void dimsat_run_free(Run *run) {
  if (!run) return;
  files_forget_all(run);
  pthread_mutex_destroy(&run->journal->lock);
  free(run);
}

void dimsat_run_restart(Run *run) {
  if (!run) return;
  run->deadline = deadline_after(run->settings.seconds);
  Status stop = run->stop;
  if (stop != DIMSAT_INTERRUPTED) atomic_compare_exchange_strong(&run->stop, &stop, DIMSAT_OK);
}

void dimsat_run_resume(Run *run) {
  if (!run) return;
  run->stop = DIMSAT_OK;
  run->started = clock_seconds();
  dimsat_run_restart(run);
}

Status dimsat_run_limit_time(Run *run, double seconds) {
  REQUIRE(run, seconds >= 0);
  run->settings.seconds = seconds;
  dimsat_run_restart(run);
  return DIMSAT_OK;
}

void dimsat_interrupt(Run *run) {
  if (run) run->stop = DIMSAT_INTERRUPTED;
}

const char *dimsat_message(const Run *run) { return run ? run->journal->message : "no run"; }

/* ---- Children */

Run run_child(Run *parent, double seconds) {
  return (Run){.settings = parent->settings,
               .parent = parent,
               .journal = parent->journal,
               .started = parent->started,
               .deadline = deadline_after(seconds),
               .silent = true};
}

Run run_turn(Run *parent, double seconds) {
  Run turn = run_child(parent, 0);
  turn.deadline = clock_seconds() + seconds;
  turn.silent = parent->silent;
  return turn;
}

Run run_overtime(Run *run, double seconds) {
  Run overtime = run_child(run, seconds);
  overtime.parent = NULL;
  return overtime;
}

double run_seconds_left(const Run *run) {
  double deadline = INFINITY;
  for (; run; run = run->parent) deadline = fmin(deadline, run->deadline);
  return fmax(0, deadline - clock_seconds());
}

/* ---- Polling */

static void stop_once(Run *run, Status reason) {
  Status running = DIMSAT_OK;
  atomic_compare_exchange_strong(&run->stop, &running, reason);
}

void run_halt(Run *run) { stop_once(run, DIMSAT_INTERRUPTED); }

static void show_progress(Run *root, double now) {
  Journal *journal = root->journal;
  if (!root->settings.progress || now < root->started + QUIET_START_SECONDS) return;
  pthread_mutex_lock(&journal->lock);
  if (now >= journal->next_progress) {
    journal->next_progress = now + PROGRESS_INTERVAL_SECONDS;
    root->settings.progress(root->settings.user, now - root->started, journal->state);
  }
  pthread_mutex_unlock(&journal->lock);
}

/* The checks that are too slow for every poll. One thread does them for all. */
static void watch(Run *root, double now) {
  _Atomic double *next_watch = &root->journal->next_watch;
  double due = atomic_load_explicit(next_watch, memory_order_relaxed);
  if (now < due) return;
  if (!atomic_compare_exchange_strong(next_watch, &due, now + WATCH_INTERVAL_SECONDS)) return;
  if (!machine_address_space_has_room(0)) stop_once(root, DIMSAT_NO_MEMORY);
  show_progress(root, now);
}

static void give_way(const Run *run, double now) {
  while (run && !run->interlude) run = run->parent;
  if (run) run->interlude(run->interlude_context, now);
}

/* Only the stop of the root leaves a message: that of a child is its parent's business. */
Status run_poll(Run *run) {
  double now = clock_seconds();
  give_way(run, now);
  Status stop_of_child = DIMSAT_OK;
  for (;; run = run->parent) {
    if (now > run->deadline) stop_once(run, DIMSAT_TIMEOUT);
    if (!run->parent) break;
    if (run->stop) stop_of_child = run->stop;
  }
  watch(run, now);
  switch ((Status)run->stop) {
  case DIMSAT_OK: return stop_of_child;
  case DIMSAT_TIMEOUT: return run_fail(run, DIMSAT_TIMEOUT, "out of time");
  case DIMSAT_NO_MEMORY: return run_no_memory(run);
  default: return run_fail(run, DIMSAT_INTERRUPTED, "interrupted");
  }
}

/* ---- Messages */

Status run_fail(Run *run, Status status, const char *format, ...) {
  char text[sizeof run->journal->message];
  va_list arguments;
  pthread_mutex_lock(&run->journal->lock);
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  memcpy(run->journal->message, text, strlen(text) + 1);
  pthread_mutex_unlock(&run->journal->lock);
  return status;
}

Status run_no_memory(Run *run) { return run_fail(run, DIMSAT_NO_MEMORY, "out of memory"); }

Status run_io_fail(Run *run, const char *verb, const char *name) {
  int error = errno;
  if (error == ENOMEM) return run_no_memory(run);
  if (error == EINTR) TRY(run_poll(run));
  return run_fail(run, DIMSAT_IO, "cannot %s %s: %s", verb, name, strerror(error));
}

void run_note(Run *run, const char *format, ...) {
  if (!run->settings.note) return;
  char text[sizeof run->journal->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  pthread_mutex_lock(&run->journal->lock);
  run->settings.note(run->settings.user, text);
  pthread_mutex_unlock(&run->journal->lock);
}

void run_state(Run *run, const char *format, ...) {
  if (run->silent || !run->settings.progress) return;
  va_list arguments;
  pthread_mutex_lock(&run->journal->lock);
  va_start(arguments, format);
  vsnprintf(run->journal->state, sizeof run->journal->state, format, arguments);
  va_end(arguments);
  pthread_mutex_unlock(&run->journal->lock);
}
