/* A fuzz target is tests/fuzz/fuzz_NAME.c, which defines this function and aborts on a fault. Its
 * seeds are the files in tests/fuzz/corpus/NAME/, and NAME is in the list in meson.build. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns 0. The data has no NUL after it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
