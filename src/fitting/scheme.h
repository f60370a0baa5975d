/* What each kind of representation provides. Adding a family is one of these and a row in the table
 * of scheme.c. */
#ifndef DIMSAT_FITTING_SCHEME_H
#define DIMSAT_FITTING_SCHEME_H

#include "encodings/words/representation.h"
#include "fitting/symbolic.h"

/* Words, and the most that a representation of them may measure. */
typedef struct {
  const Scheme *scheme;
  Words words;
  size_t limit;   /* or NONE */
  size_t leading; /* so many of the first words are best encoded before the others */
} Task;

typedef struct Method Method;

/* Text and JSON for one representation. A failure sticks. */
typedef struct {
  FILE *text;
  json_t *data;
  bool negated, failed;
} Writer;

typedef struct {
  const WordEncoding *encoding;
  bool any_length; /* the words need not have one length */
  size_t least;    /* size of the smallest constant */
  bool (*evaluate)(const Form *form, Word letters, size_t length);
  /* Some representation, quickly, or one of size NONE if the family has none. Otherwise it may give
   * up with a size above the limit, and the form is then unfinished. Other memory comes from
   * `scratch`. */
  Status (*greedy)(Arena *scratch, Task task, Arena *arena, Form *out);
  void (*write)(Writer *writer, const Form *form);
  /* The rest may be NULL. A lower bound on the size need not go far past the limit. It may reorder
   * the words and set `leading`. */
  Status (*bound)(Run *run, Task *task, size_t *lower);
  /* A lower bound on the breadth of every certificate, for a limit that some words exceed. Without
   * it that is 2, since both constants have the least size. */
  size_t (*least_breadth)(Task task);
  const Method *exact, *heuristic;
} Kind;

struct Scheme {
  const char *family;
  const Kind *kind;
  bool monotone;
  bool negated; /* the family holds the negations of what the kind represents */
};

extern const Kind TERMS, LISTS, TREES, DFAS, NFAS;

/* Copies the words, with the labels that the kind is to see. Refuses an m that leaves C empty. */
Status task_new(Arena *arena, const Scheme *scheme, Words words, size_t m, Task *out);
/* The words in an array of their own, perhaps with the opposite labels. */
Status words_copy(Arena *arena, Words words, bool negated, Words *out);
/* Reorders the words into those in which the variable is 0 and those in which it is 1. */
void words_split(Words words, size_t variable, Words parts[2]);
enum { BY_LABEL = MAX_WORD_LENGTH }; /* in place of a variable */
/* Row 2i + b holds the indices of the words whose letter i is b. */
Status words_by_literal(Arena *arena, Words words, Rows *out);
/* Whether the term covers one of the words. Adds its work to `steps`. */
INLINE bool term_meets(Term term, Words words, size_t *steps) {
  size_t i = 0;
  while (i < words.count && !term_covers(term, words.at[i].letters)) i++;
  *steps += i / 16 + 1;
  return i < words.count;
}

static inline bool task_agrees(Task task, const Form *form, size_t index) {
  Labelled word = task.words.at[index];
  return task.scheme->kind->evaluate(form, word.letters, word.length) == word.label;
}
/* The kind's `greedy`, with a scratch arena of its own. */
Status scheme_greedy(Arena *arena, Task task, Form *out);
/* Evaluates the form on the words and then describes it. Fails with `blame` if it is no answer. */
Status scheme_present(Arena *arena, Task task, const Form *form, Status blame, Representation *out);

/* Both take over `value` and return it, or NULL after a failure, which they also accept. */
json_t *writer_put(Writer *writer, json_t *object, const char *key, json_t *value);
json_t *writer_append(Writer *writer, json_t *array, json_t *value);
/* Writes "x3" or "not x3", and returns 3 or -3. */
json_t *writer_literal(Writer *writer, size_t variable, bool value);

#endif
