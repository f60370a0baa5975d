/* The proof stays in memory, so this takes the two passes of a hunt one by one. */
#include "tests/support/hunt_proof.h"

#include "hunt/hunt.h"
#include "hunt/proof.h"
#include <stdlib.h>

CheckedHunt hunt_and_check(Arena *arena, const char *claim, size_t points) {
  Hunt hunt = {.arena = arena, .problem = {.points = points, .invariance = group_trivial(points)}};
  arena->run->settings.engine = DIMSAT_ENGINE_SAT;
  assert_ok(claim_parse(arena, MEASURES, claim, &hunt.problem.claim));
  assert_ok(hunt_require_provable(arena, &hunt.problem));
  assert_ok(hunt_run(arena, &hunt.problem, &hunt.outcome));

  char *text;
  size_t length;
  FILE *proof = open_memstream(&text, &length);
  Status status = hunt_prove(&hunt, proof);
  assert_int_equal(fclose(proof), 0);
  assert_ok(arena_defer(arena, free, text));
  if (status) fail_msg("%s: %s", claim, dimsat_message(arena->run));
  CheckedHunt checked = {.found = hunt_has_found(&hunt)};
  checked.verdict = check_text(arena, text, length, &checked.said);
  return checked;
}
