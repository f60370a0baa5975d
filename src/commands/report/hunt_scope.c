/* Writing and reading share the phrases. */
#include "commands/report/hunt_scope.h"

#include <inttypes.h>
#include <stdlib.h>

#define CLASSES "classes with H = C"
#define PAIRS "pairs (C, H)"
#define AT_MOST " on at most "
#define EXACTLY " on exactly "
#define INVARIANT_UNDER " that are invariant under "
#define UP_TO_PERMUTING ", up to permuting points"
#define BY_SAT ", by SAT"
#define AND_FLIPPING " and flipping labels"

static const char *points_noun(size_t points) { return points == 1 ? " point" : " points"; }

const char *scope_classes_text(Report *report, HuntScope scope) {
  const char *kind = scope.pairs ? PAIRS : CLASSES;
  const char *noun = points_noun(scope.points);
  const char *classes = report_text(report, "%s%s%zu%s", kind,
                                    scope.exact_points ? EXACTLY : AT_MOST, scope.points, noun);
  if (!scope.invariance) return classes;
  return report_text(report, "%s" INVARIANT_UNDER "%s", classes, scope.invariance);
}

const char *scope_method_text(Report *report, HuntScope scope) {
  switch (scope.method) {
  case HUNT_BY_CENSUS: return scope.up_to_flips ? UP_TO_PERMUTING AND_FLIPPING : UP_TO_PERMUTING;
  case HUNT_BY_INVARIANT_CLASSES: return "";
  case HUNT_BY_PEELING: return ", by a search on orbits";
  case HUNT_BY_SAT: return BY_SAT;
  default: return report_text(report, ", by local search with seed %" PRIu64, scope.seed);
  }
}

const char *scope_text(Report *report, HuntScope scope) {
  const char *classes = scope_classes_text(report, scope);
  return report_text(report, "all %s%s", classes, scope_method_text(report, scope));
}

/* Moves past the phrase if it comes next. */
static bool take(const char **text, const char *phrase) {
  size_t length = strlen(phrase);
  bool is_next = strncmp(*text, phrase, length) == 0;
  if (is_next) *text += length;
  return is_next;
}

bool scope_parse(const char *text, HuntScope *out) {
  *out = (HuntScope){0};
  if (!take(&text, "all ")) return false;
  out->pairs = take(&text, PAIRS);
  if (!out->pairs && !take(&text, CLASSES)) return false;
  bool invariant = take(&text, EXACTLY);
  if (!invariant && !take(&text, AT_MOST)) return false;
  out->exact_points = invariant;
  char *end;
  out->points = strtoul(text, &end, 10);
  text = end;
  if (!out->points || !take(&text, points_noun(out->points))) return false;

  out->method = HUNT_BY_SAT;
  if (take(&text, BY_SAT)) return *text == '\0';
  out->method = invariant ? HUNT_BY_INVARIANT_CLASSES : HUNT_BY_CENSUS;
  if (!take(&text, invariant ? INVARIANT_UNDER : UP_TO_PERMUTING)) return false;
  if (invariant) {
    out->invariance = text;
    return true;
  }
  out->up_to_flips = take(&text, AND_FLIPPING);
  return *text == '\0';
}
