/* glslang 12 lets only C++ name an entry point, which HLSL needs. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* SPIR-V 1.3, with the number of words in *count; or NULL, with glslang's messages in *log. The
 * caller frees either. Under Vulkan 1.2, glslang 12 gives buffers an invalid decoration. */
uint32_t *run_glslang_on_hlsl(const char *source, size_t *count, char **log);

#ifdef __cplusplus
}
#endif
