/* One counter in the journal serves a run and all its children and threads. */
#include "base/memory.h"

#include "base/machine.h"

size_t memory_held(const Run *run) { return run->journal->bytes_held; }

static bool is_within_limit(const Run *run, size_t held, size_t more) {
  return more <= run->settings.memory && held <= run->settings.memory - more;
}

Status memory_charge(Run *run, size_t bytes) {
  size_t held = memory_held(run);
  do {
    if (!is_within_limit(run, held, bytes)) return run_no_memory(run);
  } while (!atomic_compare_exchange_weak(&run->journal->bytes_held, &held, held + bytes));
  return DIMSAT_OK;
}

void memory_refund(Journal *journal, size_t bytes) {
  assert(bytes <= journal->bytes_held);
  journal->bytes_held -= bytes;
}

Status memory_afford(Run *run, size_t bytes) {
  if (!is_within_limit(run, memory_held(run), bytes)) return run_no_memory(run);
  return machine_address_space_has_room(bytes) ? DIMSAT_OK : run_no_memory(run);
}
