/* The checker must survive any input, and whatever it accepts must be true. */
#include "tests/support/proofs.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena arena = arena_open(dimsat_run_new(&(DimsatSettings){.threads = 1}));
  const char *said, *text = (const char *)data;
  if (check_text(&arena, text, size, &said) == ACCEPTED &&
      !claims_are_true(&arena, arena_print(&arena, "%.*s", (int)size, text), said))
    abort();
  arena_close(&arena);
  dimsat_run_free(arena.run);
  return 0;
}
