/* Each input is read twice: after a comment that ends in LF, and after one that ends in a lone CR,
 * which makes every row go through libyaml. */
#include "tests/support/fuzzing.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = calloc(size + 4, 1);
  if (!text) return 0;
  memcpy(text + 3, data, size);
  text[0] = '#', text[1] = text[2] = '\n';
  if (!strstr(text, "file")) { /* which would name files that are not the fuzzer's */
    Word passing, parsed;
    Status first = fuzz_file("input.yaml", text, size + 3, &passing);
    text[1] = '\r', text[2] = '\r';
    Status second = fuzz_file("input.yaml", text, size + 3, &parsed);
    if (!stopped_early(first) && !stopped_early(second) && passing != parsed) abort();
  }
  free(text);
  return 0;
}
