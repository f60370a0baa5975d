/* The one list of the measures, in the order in which help and `--measure all` give them. */
#ifndef DIMSAT_MEASURES_TABLE_H
#define DIMSAT_MEASURES_TABLE_H

#include "measures/measure.h"

// clang-format off
#define FOR_EACH_MEASURE(APPLY) \
  APPLY(CDIM) \
  APPLY(SDIM) \
  APPLY(SPH) \
  APPLY(SING) \
  APPLY(TD) \
  APPLY(TD_MIN) \
  APPLY(XTD) \
  APPLY(AFP) \
  APPLY(LC_EQ) \
  APPLY(LC_MQ) \
  APPLY(LC_EQMQ) \
  APPLY(VC) \
  APPLY(LDIM) \
  APPLY(STAR) \
  APPLY(RTD) \
  APPLY(NCTD) \
  APPLY(PNCTD) \
  APPLY(PRTD) \
  APPLY(TD_AVG) \
  APPLY(SELF_DIRECTED) \
  APPLY(ELUDER) \
  APPLY(LADDER) \
  APPLY(DUAL_VC) \
  APPLY(MAX_AVG_DEGREE) \
  APPLY(LSC) \
  APPLY(USC) \
  APPLY(PLSC) \
  APPLY(PUSC) \
  APPLY(SLSC) \
  APPLY(SUSC) \
  APPLY(PSLSC) \
  APPLY(PSUSC) \
  APPLY(AMPLE) \
  APPLY(MAXIMUM) \
  APPLY(INTERSECTION_CLOSED) \
  APPLY(UNIFORM) \
  APPLY(WEIGHT) \
  APPLY(CORNERS) \
  /* end of the table */
// clang-format on

#define DECLARE_MEASURE(NAME) extern const Measure NAME;
FOR_EACH_MEASURE(DECLARE_MEASURE)

#define NUMBER_MEASURE(NAME) PLACE_OF_##NAME,
enum { FOR_EACH_MEASURE(NUMBER_MEASURE) MEASURE_COUNT };

/* Ended by NULL. */
extern const Measure *const MEASURES[MEASURE_COUNT + 1];

/* By name or alias; an unknown name is refused with the nearest one. */
Status measure_find(Run *run, const char *name, const Measure **out);

/* Distinct measures. All zeros is empty. */
typedef struct {
  const Measure *at[MEASURE_COUNT];
  size_t count;
} MeasureList;

bool measure_list_has(const MeasureList *list, const Measure *measure);
/* Adds the measure unless it is there. */
void measure_list_add(MeasureList *list, const Measure *measure);
/* Reads names of measures and of groups, and "all", with commas or spaces between them. NULL gives
 * the default measures. */
Status measure_list_parse(Run *run, const char *names, MeasureList *out);
/* The measures of the table for which `has` is true. */
MeasureList measures_where(bool (*has)(const Measure *measure));
/* "cdim, sdim and sph". NULL when out of memory. */
const char *measure_list_text(Arena *arena, const MeasureList *list);

#endif
