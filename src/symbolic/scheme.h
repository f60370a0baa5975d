/* What each kind of representation provides. Adding a family is one of these and a row in the table
 * of scheme.c. */
#ifndef DIMSAT_SYMBOLIC_SCHEME_H
#define DIMSAT_SYMBOLIC_SCHEME_H

#include "encodings/representation.h"
#include "sat/solver.h"
#include "symbolic/symbolic.h"

/* Words, and the most that a representation of them may measure. */
typedef struct {
  const Scheme *scheme;
  Words words;
  size_t limit; /* or NONE */
} Task;

/* A search that decides a task without SAT, in instalments. */
typedef struct {
  Status (*open)(Arena *arena, Task task, void **out);
  /* Goes on for about `steps` more. If the answer is SOLVED_SAT, fills in `form`. */
  Status (*resume)(void *search, size_t steps, Solved *solved, Arena *arena, Form *form);
} Direct;

/* Text and JSON for one representation. A failure sticks. */
typedef struct {
  FILE *text;
  json_t *data;
  bool negated, failed;
} Writer;

typedef struct {
  const Encoding *encoding;
  size_t least; /* size of the smallest constant */
  bool (*evaluate)(const Form *form, Word letters, size_t length);
  /* Some representation, quickly, or one of size NONE if the family has none. It may give up with
   * a size above the limit, and the form is then unfinished. Other memory comes from `scratch`. */
  Status (*greedy)(Arena *scratch, Task task, Arena *arena, Form *out);
  void (*write)(Writer *writer, const Form *form);
  /* May be NULL. A lower bound on the size, which need not go far past the limit. It may reorder
   * the words, and the first `*leading` of them are then best encoded first. */
  Status (*bound)(Arena *scratch, Task task, size_t *lower, size_t *leading);
  const Direct *direct; /* may be NULL */
} Kind;

struct Scheme {
  const char *family;
  const Kind *kind;
  bool monotone;
  bool negated; /* the family holds the negations of what the kind represents */
};

extern const Kind TERMS, LISTS, TREES, DFAS, NFAS;

/* The words in an array of their own, perhaps with the opposite labels. */
Status words_copy(Arena *arena, Words words, bool negated, Words *out);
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
