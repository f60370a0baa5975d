/* Large graphs number their vertices, so numbers are found in an array and sorted by scanning it.
 * Everything else goes through a set of names. */
#include "input/mentions.h"

#include "base/tuning/input.h"
#include <stdlib.h>

/* A line of a file could otherwise ask for any amount of memory. */
enum { MOST_DECLARED = DIRECTLY_INDEXED_NUMBERS - 1 };

/* Without leading zeros, which make a word of it. */
INLINE bool is_small_number(const char *text, uint32_t *number) {
  if (!*text || (*text == '0' && text[1])) return false;
  *number = 0;
  for (; *text; text++) {
    if (*text < '0' || *text > '9') return false;
    *number = *number * 10 + (uint32_t)(*text - '0');
    if (*number >= DIRECTLY_INDEXED_NUMBERS) return false;
  }
  return true;
}

/* Whether the text is such a number written as a real, as in 2.0 or R's 1e+05. */
static bool is_whole_real(const char *text, uint32_t *number) {
  if (*text < '0' || *text > '9' || !strpbrk(text, ".eE") || strpbrk(text, "xX")) return false;
  char *end;
  double value = strtod(text, &end);
  if (*end || value >= DIRECTLY_INDEXED_NUMBERS) return false;
  *number = (uint32_t)value;
  return *number == value;
}

static Status add_new(Mentions *mentions, const char *name, uint32_t number, size_t line) {
  Mention mention = {.name = name, .number = number, .line = (uint32_t)MIN(line, UINT32_MAX)};
  return PUSH(mentions->arena, mentions->list, mention);
}

INLINE Status add_number(Mentions *mentions, uint32_t number, size_t line, uint32_t *index) {
  size_t known = mentions->by_number.count;
  if (number >= known) {
    TRY(RESERVE(mentions->arena, mentions->by_number, (size_t)number + 1));
    memset(mentions->by_number.at + known, 0, (number + 1 - known) * sizeof(uint32_t));
    mentions->by_number.count = (size_t)number + 1;
  }
  uint32_t *entry = &mentions->by_number.at[number];
  if (!*entry) {
    TRY(add_new(mentions, NULL, number, line));
    *entry = (uint32_t)mentions->list.count;
  }
  *index = *entry - 1;
  return DIMSAT_OK;
}

Status mentions_add(Mentions *mentions, const char *name, size_t line, uint32_t *index) {
  uint32_t number;
  if (is_small_number(name, &number)) return add_number(mentions, number, line, index);
  size_t place;
  TRY(names_add(mentions->arena, &mentions->names, name, &place));
  if (place == mentions->by_name.count) {
    TRY(PUSH(mentions->arena, mentions->by_name, (uint32_t)mentions->list.count));
    TRY(add_new(mentions, mentions->names.list.at[place], 0, line));
  }
  *index = mentions->by_name.at[place];
  return DIMSAT_OK;
}

Status mentions_declare(Mentions *mentions, uint32_t first, uint64_t count, size_t line) {
  assert(!mentions->list.count && first <= 1);
  Run *run = mentions->arena->run;
  if (count > MOST_DECLARED)
    return run_fail(run, DIMSAT_TOO_LARGE, "%ju vertices are over the limit of %d",
                    (uintmax_t)count, MOST_DECLARED);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t index;
    TRY(add_number(mentions, first + i, line, &index));
    TRY(pace_step(run, i, WORK_PER_NAME));
  }
  return DIMSAT_OK;
}

/* ---- In a given domain */

bool domain_is_given(const Description *description) {
  return description->domain.count || description->targets ||
         (description->family && description->parameters.given & PARAMETER_N);
}

/* Its own, that of the targets, or 0 to n - 1. */
static Status given_domain(Arena *scratch, Description *description, Points *out) {
  *out = description->domain;
  if (out->count) return DIMSAT_OK;
  out->count = description->parameters.n;
  if (description->targets) {
    TRY(description_check_domain(description->targets));
    TRY(description_domain(scratch, description->targets, out));
  }
  description->domain.count = out->count;
  return DIMSAT_OK;
}

static Status find_point(Run *run, const Points *points, Mention mention, size_t *point) {
  bool has_names = points->names.list.count;
  if (mention.name) {
    bool is_listed = has_names && names_find(&points->names, mention.name) != NONE;
    if (is_listed || !is_whole_real(mention.name, &mention.number))
      return points_find(run, points, mention.name, point);
  }
  *point = mention.number;
  if (!has_names && *point < points->count) return DIMSAT_OK;
  return points_find(run, points, numeral_of(mention.number).text, point);
}

static Status find_points(const Mentions *mentions, Description *description, const char *path,
                          uint32_t *point_of) {
  Run *run = description->run;
  Points points;
  TRY(given_domain(mentions->arena, description, &points));
  for (size_t i = 0; i < mentions->list.count; i++) {
    Mention mention = mentions->list.at[i];
    size_t point;
    TRY(blame(run, path, mention.line, find_point(run, &points, mention, &point)));
    point_of[i] = (uint32_t)point;
  }
  return DIMSAT_OK;
}

/* ---- As the domain */

static Status number_domain(const Mentions *mentions, Description *description,
                            uint32_t *point_of) {
  uint32_t *numbers = NEW(&description->arena, uint32_t, mentions->list.count);
  if (!numbers) return DIMSAT_NO_MEMORY;
  uint32_t points = 0;
  for (uint32_t number = 0; number < mentions->by_number.count; number++) {
    uint32_t entry = mentions->by_number.at[number];
    if (!entry) continue;
    point_of[entry - 1] = points;
    numbers[points++] = number;
  }
  assert(points == mentions->list.count);
  description->domain = (Points){.count = points, .numbers = numbers};
  return DIMSAT_OK;
}

static Status refuse_two_spellings(const Mentions *mentions, const char *path) {
  Run *run = mentions->arena->run;
  for (size_t i = 0; i < mentions->by_name.count; i++) {
    Mention mention = mentions->list.at[mentions->by_name.at[i]];
    uint32_t number;
    if (!is_whole_real(mention.name, &number)) continue;
    if (number >= mentions->by_number.count || !mentions->by_number.at[number]) continue;
    run_fail(run, DIMSAT_INVALID, "are %s and %u one vertex? Write them alike, or give n",
             excerpt(mention.name).text, number);
    return blame(run, path, mention.line, DIMSAT_INVALID);
  }
  return DIMSAT_OK;
}

/* One such word among numbers is a missing value, and not a vertex. */
static Status refuse_missing_value(const Mentions *mentions, const char *path) {
  static const char *const MISSING[] = {"na", "nan", "n/a", "#n/a", "null", "none", NULL};
  Mention mention = mentions->list.at[mentions->by_name.at[0]];
  if (mentions->by_name.count > 1 || mentions->list.count == 1) return DIMSAT_OK;
  if (!cell_is_one_of((TextCell){.text = mention.name}, MISSING)) return DIMSAT_OK;
  Run *run = mentions->arena->run;
  run_fail(run, DIMSAT_INVALID, "\"%s\" among numbers is a missing value, unless a domain lists it",
           mention.name);
  return blame(run, path, mention.line, DIMSAT_INVALID);
}

/* A name with its index, for sorting. */
typedef struct {
  const char *name;
  uint32_t index;
} IndexedName;

static int compare_numerals(const void *left, const void *right) {
  const char *a = ((const IndexedName *)left)->name, *b = ((const IndexedName *)right)->name;
  size_t a_length = strlen(a), b_length = strlen(b);
  if (a_length == b_length) return strcmp(a, b);
  return a_length < b_length ? -1 : 1;
}

static Status name_domain(const Mentions *mentions, Description *description, uint32_t *point_of) {
  size_t count = mentions->list.count;
  IndexedName *names = NEW(mentions->arena, IndexedName, count);
  if (!names) return DIMSAT_NO_MEMORY;
  TextPool pool = {0};
  bool all_numerals = true;
  for (uint32_t i = 0; i < count; i++) {
    Mention mention = mentions->list.at[i];
    const char *name = mention.name;
    if (!name) name = text_keep(mentions->arena, &pool, numeral_of(mention.number).text);
    if (!name) return DIMSAT_NO_MEMORY;
    uint64_t value;
    all_numerals = all_numerals && text_to_number(name, UINT64_MAX, &value);
    names[i] = (IndexedName){name, i};
  }
  if (all_numerals) qsort(names, count, sizeof *names, compare_numerals);
  Points domain = {.count = count};
  for (size_t i = 0; i < count; i++) {
    size_t point;
    TRY(names_add(&description->arena, &domain.names, names[i].name, &point));
    point_of[names[i].index] = (uint32_t)point;
    TRY(pace_step(description->run, i, WORK_PER_NAME));
  }
  description->domain = domain;
  return DIMSAT_OK;
}

Status mentions_resolve(Mentions *mentions, Description *description, const char *path,
                        uint32_t **point_of) {
  *point_of = NEW(mentions->arena, uint32_t, mentions->list.count);
  if (!*point_of) return DIMSAT_NO_MEMORY;
  if (domain_is_given(description)) return find_points(mentions, description, path, *point_of);
  if (!mentions->by_name.count) return number_domain(mentions, description, *point_of);
  TRY(refuse_two_spellings(mentions, path));
  TRY(refuse_missing_value(mentions, path));
  return name_domain(mentions, description, *point_of);
}
