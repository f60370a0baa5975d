/* Standard error and signals, of which a process has one set. */
#include "cli/terminal.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <unistd.h>

enum { WAKE_MICROSECONDS = 2000 };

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

static void show_progress(void *user, double seconds, const char *state) {
  (void)user;
  if (line_ended) return;
  /* A line that wraps could not be overwritten. */
  struct winsize size;
  int width = !ioctl(STDERR_FILENO, TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : 80;
  char line[256];
  snprintf(line, sizeof line, "%.1f s  %s", seconds, state);
  fprintf(stderr, "\r%.*s\033[K", width - 1, line);
  line_shown = true;
}

void terminal_open(DimsatSettings *settings, bool quiet) {
  const char *kind = getenv("TERM");
  time_limit = settings->seconds;
  if (quiet) return;
  settings->note = show_note;
  if (isatty(STDERR_FILENO) && !(kind && !strcmp(kind, "dumb"))) settings->progress = show_progress;
}

/* From `seconds` on (0: never), a repeating signal ends each wait for a pipe or a terminal. */
static void end_waits_after(double seconds) {
  struct itimerval timer = {0};
  if (seconds > 0 && seconds < INT32_MAX) {
    long long due = (long long)(seconds * 1e6) + WAKE_MICROSECONDS;
    timer.it_value = (struct timeval){(time_t)(due / 1000000), (suseconds_t)(due % 1000000)};
    timer.it_interval.tv_usec = WAKE_MICROSECONDS;
  }
  setitimer(ITIMER_REAL, &timer, NULL);
}

static void interrupt(int number) {
  DimsatRun *run = running;
  if (!run || number == SIGALRM) return;
  dimsat_interrupt(run);
  end_waits_after(1e-6);
}

void terminal_catch_signals(DimsatRun *run) {
  running = run;
  /* Without SA_RESTART, so that a call that waits returns. */
  struct sigaction action = {.sa_handler = interrupt}, hangup;
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGXCPU, &action, NULL);
  sigaction(SIGALRM, &action, NULL);
  sigaction(SIGHUP, NULL, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, NULL); /* as under nohup */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  end_waits_after(run ? time_limit : 0);
}

void terminal_allow_waiting(void) { end_waits_after(0); }
