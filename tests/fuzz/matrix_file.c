#include "tests/support/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Word hash;
  fuzz_file("input.csv", data, size, &hash);
  return 0;
}
