/* glslang 12 lets only C++ name an entry point, which HLSL needs, or find includes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Without a path, the text says why there is no file. Both must outlive the job. */
typedef struct {
    const char *path, *text;
} IncludedFile;

typedef struct {
    const char *source;
    bool hlsl;
    /* SPIR-V 1.5 in place of 1.3. Under it, glslang 12 gives HLSL's buffers an invalid decoration.
     */
    bool vulkan_1_2;
    const char *entry_point; /* of HLSL; NULL for "main" */
    /* Moves HLSL's t and b registers up, so that t0, b0 and u0 get different bindings. */
    bool shift_registers;

    /* The rest is for a file that a person wrote, and is all set or all NULL. Such a module gets
     * line numbers and any bindings that it leaves out, and from HLSL is made legal for Vulkan. */
    const char *path, *preamble;
    IncludedFile (*include)(void *context, const char *name, const char *includer, size_t depth);
    void *context;
} GlslangJob;

/* The module, with the number of words in *count; or NULL, with glslang's messages in *log. The
 * caller frees either. */
uint32_t *run_glslang(const GlslangJob *job, size_t *count, char **log);

#ifdef __cplusplus
}
#endif
