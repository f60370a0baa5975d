/* "There is a compression scheme with keys of at most k points", a sample at a time. With only
 * some of the samples the formula is weaker, so if it has no model there is no scheme. */
#ifndef DIMSAT_ENCODINGS_LISTED_COMPRESSION_H
#define DIMSAT_ENCODINGS_LISTED_COMPRESSION_H

#include "class/class.h"
#include "class/decoder.h"
#include "sat/cnf.h"

typedef enum {
  SCHEME_DECODES, /* the output of the key `sample` is 1 on the point in `part` */
  SCHEME_USES,    /* `sample` may be compressed to its key on the points `part` */
  SCHEME_GETS     /* the output that `sample` gets is 1 on the point in `part` */
} SchemeVariableKind;

typedef struct {
  SchemeVariableKind kind;
  SmallSample sample;
  Word part;
} SchemeVariable;

typedef struct {
  Cnf *cnf;
  const SampleTable *samples;
  SchemeKind kind;
  KeyNumbers keys;
  VECTOR(SchemeVariable) variables; /* what each means, from variable 1 on */
  Literal *decodes;                 /* by key: its first variable, or 0 if it has none yet */
  Literal *uses;                    /* if stable, by place: the sample's first variable */
  RowSet outside_h;                 /* if proper: samples that no output may fit */
} SchemeFormula;

/* `cnf` has no variable yet, and gets none but the formula's. */
Status scheme_formula_open(Cnf *cnf, const Class *cls, const SampleTable *samples, SchemeKind kind,
                           size_t size, SchemeFormula *out);
/* Adds that a sample which C fits has a key. If stable, its subsamples must have been added. */
Status scheme_formula_add(SchemeFormula *formula, SmallSample sample);
/* Adds every sample that C fits. */
Status scheme_formula_add_all(SchemeFormula *formula);
/* Overwrites `out`, whose memory is the arena's. */
Status scheme_formula_decode(Arena *arena, const SchemeFormula *formula, Model model, Decoder *out);

#endif
