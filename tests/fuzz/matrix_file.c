/* Any bytes as a matrix file or a hypergraph. */
#include "tests/support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_class("input.csv", data, size);
  return 0;
}
