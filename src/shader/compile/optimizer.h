/* The one call that SPIRV-Tools 2023.1 offers only in C++. */
#pragma once

#include <spirv-tools/libspirv.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The optimized words, which the caller frees, with their number in *count; NULL on failure. */
uint32_t *run_performance_passes(spv_target_env env, const uint32_t *words, size_t *count);

#ifdef __cplusplus
}
#endif
