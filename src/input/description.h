/* A description says what a class is without listing it: a family with its parameters, or the rows
 * of a file, together with the bounds and the other keys of a class file.
 *
 * Order of the listed rows: the targets, then the other hypotheses. Within each, a file's rows keep
 * their order (a repeat counts where it first stands), a family's come by increasing size, and the
 * images under `close_under` follow. The order is the same on every machine. */
#ifndef DIMSAT_INPUT_DESCRIPTION_H
#define DIMSAT_INPUT_DESCRIPTION_H

#include "families/family.h"
#include "input/points.h"
#include "input/sets.h"
#include "input/text/table.h"

/* Absent parts have no text and no items. */
typedef struct {
  Text target;
  Texts weights;
  Text prior;
  size_t line;
} ScenarioText;

/* The line on which each key stands, or 0 if it is not from a file. */
typedef struct {
  size_t source; /* of `concepts`, or of the key that stands in its place */
  size_t domain, n, m, M, hypotheses, without, subdomain;
} KeyLines;

/* All zeros for none. */
typedef struct {
  uintmax_t device, inode;
} FileIdentity;

/* The size of a concept that only `hypotheses` adds, in a class whose targets have sizes. */
#define NO_SIZE UINT32_MAX

typedef DimsatDescription Description;
struct DimsatDescription {
  Arena arena;
  Run *run;
  const char *path;                        /* as messages give it; NULL if not from a file */
  const char *name, *description, *source; /* NULL where absent; each on one line */
  KeyLines lines;

  const Family *family; /* NULL if the concepts are in `listed` or `sets` */
  Parameters parameters;
  Listing listed;
  Rows built_hypotheses; /* those of a product, sum or union that are no targets */
  SetList sets;
  Points domain; /* no points if the family decides them */
  long m, M;     /* as given: an UNSET m is no bound, and an UNSET M is m */

  TableOptions table;       /* for the file of rows or edges; without one, for a file of words */
  bool has_table;           /* such a file or block has been read */
  const char *label_column; /* of a file of words: "first", "last", a heading or NULL */

  Description *hypotheses;    /* the further hypotheses, or NULL */
  const Description *targets; /* in the description of those: the one that they belong to */
  bool all_hypotheses;
  DimsatEncoding encoding; /* of a family's hypotheses, where a command leaves the choice */
  Texts subdomain;
  VECTOR(MapText) close_under;
  bool under_intersection, under_union; /* the other entries of `close_under` */
  Listing without;

  const Description *whole; /* in the description of an operand: what is built from it */
  FileIdentity file;        /* in that of a whole file */

  Texts claims, refutes;
  Texts weights; /* one for each point, in order; lists nothing if absent */
  VECTOR(ScenarioText) scenarios;
};

/* An empty description, for dimsat_description_free. */
Status description_new(Run *run, Description **out);
/* Sets "n", "k", "m", "M", "count", "density", "seed", "open", "radius", "header", "names" or
 * "label". */
Status description_set(Description *description, const char *key, Text value);
/* Puts "path:line: " before the run's message if `status` blames the input, and returns it. */
Status description_blame(const Description *description, size_t line, Status status);
/* Fails with a message about that line. */
#define DESCRIPTION_REFUSE(description, line, ...)                                                 \
  description_blame(description, line, run_fail((description)->run, DIMSAT_INVALID, __VA_ARGS__))

/* Refuses what is wrong whether or not the class gets listed: a missing or foreign parameter, too
 * many points, M < m, a bound without sizes. Listing does this too. The calls below that return no
 * status need a description that has passed. */
Status description_check(const Description *description);
/* Its two halves. */
Status description_check_domain(const Description *description);
Status description_check_bounds(const Description *description, long m, long M);
/* Whether it gives no concept at all, as a list of further hypotheses may. */
bool description_is_empty(const Description *description);
/* Whether it is a family with no `domain`, no `hypotheses` and no key that changes its rows. */
bool description_is_plain_family(const Description *description);
/* Whether it is a graph's neighbourhoods or sets, with no key that needs their rows. */
bool description_may_be_sparse(const Description *description);
bool description_has_sizes(const Description *description);
/* Before `subdomain` is applied. */
size_t description_points(const Description *description);
Status description_domain(Arena *arena, const Description *description, Points *out);
/* What a family is asked for; its `n` is set also where the number of points implies it. */
Request description_request(const Description *description, long bound);
/* A size that no concept exceeds, so a greater bound adds nothing. UNSET without sizes. */
long description_greatest_size(const Description *description);
/* An upper bound, possibly infinite, on the number of concepts of size at most `bound` (UNSET: no
 * bound), leaving aside `hypotheses` and `close_under`. For `dfa` and `nfa` it counts automata,
 * since listing tries each. */
double description_most_concepts(const Description *description, long bound);

/* dimsat_list with other bounds, and under another run, such as a child with its own time limit.
 * The class borrows nothing from the description. With no bound, `dfa` and `nfa` have sizes only
 * up to n = 3. */
Status description_list(Run *run, const Description *description, long m, long M, Class **out);
/* The same, but if `sparse_will_do` the class may be sparse, and then past the limits on rows. */
Status description_list_for(Run *run, const Description *description, long m, long M,
                            bool sparse_will_do, Class **out);

#endif
