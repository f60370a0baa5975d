/* The progress line is rewritten in place. A wait is ended by a signal, which makes the call that
 * waits return. */
#include "cli/terminal.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <unistd.h>

/* The signal repeats, since a wait may begin just after one. This is too short to notice. */
enum { WAKE_MICROSECONDS = 2000 };
enum { MICROSECONDS = 1000000, USUAL_COLUMNS = 80 };

static bool line_shown, line_ended;
static double time_limit;
static DimsatRun *_Atomic running;

void terminal_clear(bool finally) {
  if (line_shown) fputs("\r\033[K", stderr);
  line_shown = false;
  line_ended |= finally;
}

static void show_note(void *user, const char *text) {
  (void)user;
  terminal_clear(false);
  fprintf(stderr, "dimsat: note: %s\n", text);
}

static int terminal_columns(void) {
  struct winsize size;
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) || !size.ws_col) return USUAL_COLUMNS;
  return size.ws_col;
}

static void show_progress(void *user, double seconds, const char *state) {
  (void)user;
  if (line_ended) return;
  char line[256];
  snprintf(line, sizeof line, "%.1f s  %s", seconds, state);
  /* A line that wraps could not be overwritten. */
  fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
  line_shown = true;
}

void terminal_open(DimsatSettings *settings, bool quiet) {
  const char *kind = getenv("TERM");
  time_limit = settings->seconds;
  if (quiet) return;
  settings->note = show_note;
  bool is_dumb = kind && strcmp(kind, "dumb") == 0;
  if (isatty(STDERR_FILENO) && !is_dumb) settings->progress = show_progress;
}

/* From `seconds` on (0: never), a repeating signal ends each wait for a pipe or a terminal. */
static void end_waits_after(double seconds) {
  struct itimerval timer = {0};
  if (seconds > 0 && seconds < INT32_MAX) {
    long long due = (long long)(seconds * MICROSECONDS) + WAKE_MICROSECONDS;
    timer.it_value.tv_sec = (time_t)(due / MICROSECONDS);
    timer.it_value.tv_usec = (suseconds_t)(due % MICROSECONDS);
    timer.it_interval.tv_usec = WAKE_MICROSECONDS;
  }
  setitimer(ITIMER_REAL, &timer, NULL);
}

static void interrupt(int number) {
  DimsatRun *run = running;
  if (!run || number == SIGALRM) return;
  dimsat_interrupt(run);
  end_waits_after(1.0 / MICROSECONDS);
}

void terminal_catch_signals(DimsatRun *run) {
  running = run;
  /* Without SA_RESTART, so that a call that waits returns. */
  struct sigaction action = {.sa_handler = interrupt};
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGXCPU, &action, NULL);
  sigaction(SIGALRM, &action, NULL);
  struct sigaction hangup;
  sigaction(SIGHUP, NULL, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, NULL); /* as under nohup */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  end_waits_after(run ? time_limit : 0);
}

void terminal_allow_waiting(void) { end_waits_after(0); }
