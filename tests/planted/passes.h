/* SPIRV-Tools 2023.1 offers its passes only in C++. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The new words, which the caller frees, with their number in *count; NULL on failure. */
uint32_t *run_inlining_passes(const uint32_t *words, size_t *count);

#ifdef __cplusplus
}
#endif
