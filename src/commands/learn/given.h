/* Targets, weights and scenarios as users write them. */
#ifndef DIMSAT_COMMANDS_LEARN_GIVEN_H
#define DIMSAT_COMMANDS_LEARN_GIVEN_H

#include "input/description.h"
#include "learn/context.h"

/* By name, or else by row. */
Status given_target(Arena *arena, const Class *cls, const char *text, size_t *target);
/* Sets the context's scenarios, for its target if it has one. They come from the first that is
 * there of `weights` (as for --weights), the file's scenarios, the file's weights and the uniform
 * distribution. `description` may be NULL. */
Status given_scenarios(LearningContext *context, const Description *description,
                       const char *weights);

#endif
