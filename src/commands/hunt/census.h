/* The census of dimsat.h: a survey, with the entry that it last handed out. */
#ifndef DIMSAT_COMMANDS_HUNT_CENSUS_H
#define DIMSAT_COMMANDS_HUNT_CENSUS_H

#include "hunt/survey.h"

struct DimsatCensus {
  Arena arena;
  SurveyProblem problem;
  Survey *survey;
  const char *names[MEASURE_COUNT];
  uint8_t labels[CENSUS_ROWS * CENSUS_POINTS];
  DimsatCensusEntry entry;
};

#endif
