/* A family lists the concepts of a class from a few parameters. To add one, write its file and give
 * it a line here and in table.c. */
#ifndef DIMSAT_FAMILIES_FAMILY_H
#define DIMSAT_FAMILIES_FAMILY_H

#include "base/fraction.h"
#include "class/listing.h"

typedef struct {
  uint32_t from, to;
} VertexPair;

/* Listing halfspaces meets a concept up to 2^(dimension + 1) times. */
enum { MAX_DIMENSION = 8 };

typedef enum {
  PARAMETER_N = 1,
  PARAMETER_COUNT = 2,
  PARAMETER_DENSITY = 4,
  PARAMETER_SEED = 8,
  PARAMETER_GENERATORS = 16,
  PARAMETER_EDGES = 32,
  PARAMETER_OPEN = 64,
  PARAMETER_K = 128,
  PARAMETER_RADIUS = 256,
  PARAMETER_COORDINATES = 512
} Parameter;

typedef struct {
  unsigned given; /* a set of Parameter */
  size_t n, k, count, radius;
  double density;
  Word seed;
  Rows generators;
  VECTOR(VertexPair) edges; /* undirected; there may be loops and repeats */
  bool open;
  Fractions *coordinates; /* point by point */
  size_t dimension;
} Parameters;

typedef enum {
  SHAPE_LINE, /* n points */
  SHAPE_GRID, /* n * n points, row by row */
  SHAPE_WORDS /* the 2^n words in order, so variable x1 is the highest bit of a point's number */
} Shape;

/* What is known of a number of concepts without listing them. */
typedef struct {
  double least, most;
} Census;

typedef struct Family Family;
/* The concepts of a family that have size at most `bound`. */
typedef struct {
  const Family *family;
  const Parameters *parameters;
  size_t n, points;
  size_t bound; /* at most the greatest size; 0 for a family without sizes */
  bool bounded; /* whether the user gave a bound */
} Request;

struct Family {
  const char *name, *summary;
  Shape shape;
  unsigned needs, allows; /* sets of Parameter: the required and the optional ones */
  bool monotone;          /* negates no variable */
  /* Two concepts on n - 1 variables, for x1 = 0 and x1 = 1, make one of at most both sizes. */
  bool joins_halves;
  /* A size that no concept exceeds. NULL if the family has no sizes. */
  size_t (*greatest_size)(size_t n);
  Census (*census)(const Request *request);
  /* Adds the concepts by increasing size. The least of the census is within the limits. A family
   * that cannot count itself should use listing_queue and listing_next_size, which allow trials. */
  Status (*list)(Arena *scratch, const Request *request, Listing *listing);
  /* The same as lists of points, with any repeats, for a sparse class; or NULL. */
  Status (*list_sparse)(Arena *arena, const Request *request, IndexLists *out);
};

extern const Family family_dnf, family_cnf, family_monotone_dnf, family_monomial,
    family_monotone_monomial, family_decision_list, family_monotone_decision_list,
    family_decision_tree, family_junta, family_parity, family_polynomial, family_threshold,
    family_dfa, family_nfa, family_intervals, family_boxes, family_halfplanes, family_halfspaces,
    family_singletons, family_powerset, family_subsets, family_k_subsets, family_code,
    family_neighbourhoods, family_balls, family_random;

/* Fills an empty listing, unless the class is past the limits. */
Status request_list(const Request *request, Listing *listing);
Status family_find(Run *run, const char *name, const Family **out);

#endif
