/* Names are compared without their case, and without what separates their words. */
#include "measures/suggestion.h"

#include <ctype.h>

/* Longer than any name or summary that anyone types. */
enum { LONGEST_FOLDED = 64 };
/* A run of this many letters is a word and no acronym, so with one wrong letter it is still that.
 */
enum { SHORTEST_WORD = 5 };

typedef struct {
  char text[LONGEST_FOLDED + 1];
  size_t length;
  bool has_word;
} FoldedName;

static FoldedName fold(const char *name, size_t length) {
  FoldedName folded = {0};
  size_t run = 0;
  for (size_t i = 0; i < length && folded.length < LONGEST_FOLDED; i++) {
    bool separates = strchr("_- ", name[i]);
    run = separates ? 0 : run + 1;
    folded.has_word |= run >= SHORTEST_WORD;
    if (!separates) folded.text[folded.length++] = (char)tolower((unsigned char)name[i]);
  }
  return folded;
}

static bool same_text(const char *a, const char *b) { return strcmp(a, b) == 0; }

/* Two letters swapped or one doubled; and in a word, any one letter added, lost or changed. */
static bool is_slip(const FoldedName *typed_name, const FoldedName *name) {
  size_t common = 0;
  while (name->text[common] && name->text[common] == typed_name->text[common]) common++;
  const char *typed = typed_name->text + common;
  const char *meant = name->text + common;
  if (!*typed) return !*meant || (name->has_word && !meant[1]);
  bool adds_letter = same_text(typed + 1, meant);
  if (adds_letter && common && typed[0] == typed[-1]) return true;
  bool swaps = *meant && typed[0] == meant[1] && typed[1] == meant[0];
  if (swaps && same_text(typed + 2, meant + 2)) return true;
  /* A letter in front makes another quantity, as p does for "positive". */
  if (!name->has_word || !common) return false;
  return adds_letter ||
         (*meant && (same_text(typed, meant + 1) || same_text(typed + 1, meant + 1)));
}

static bool is_slip_for(const FoldedName *typed, const char *name) {
  if (!name) return false;
  FoldedName folded = fold(name, strlen(name));
  return is_slip(typed, &folded);
}

static bool is_known_as(const Measure *measure, const FoldedName *typed) {
  const char *summary = measure->summary;
  if (summary && same_text(fold(summary, strlen(summary)).text, typed->text)) return true;
  for (const char *rest = measure->known_as; rest && *rest; rest += strspn(rest, " ")) {
    size_t length = strcspn(rest, " ");
    if (same_text(fold(rest, length).text, typed->text)) return true;
    rest += length;
  }
  return false;
}

void spelling_offer_measure(Spelling *spelling, const Measure *measure) {
  FoldedName typed = fold(spelling->typed, strlen(spelling->typed));
  if (is_known_as(measure, &typed) || is_slip_for(&typed, measure->name))
    spelling_settle(spelling, measure->name);
  else if (is_slip_for(&typed, measure->alias))
    spelling_settle(spelling, measure->alias);
}
