/* A hunt as the caller of dimsat.h words it, checked and parsed. */
#ifndef DIMSAT_COMMANDS_HUNT_REQUEST_H
#define DIMSAT_COMMANDS_HUNT_REQUEST_H

#include "hunt/groups.h"

typedef struct {
  HuntProblem problem;
  const char *invariance; /* the maps as they were given: "rotation and (0 1)"; or NULL */
  HuntGroups *groups;     /* or NULL */
} HuntRequest;

/* Refuses a hunt with a field that is NULL or out of range. `out` lives as long as the arena. */
Status hunt_request_parse(Arena *arena, const DimsatHunt *hunt, HuntRequest *out);
/* Refuses a claim with a parameter. `role` names it in messages. A NULL text is out of memory. */
Status hunt_parse_claim(Arena *arena, const char *role, const char *text, const Claim **out);

#endif
