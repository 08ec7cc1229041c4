/* From the address of a shader to its decoded steps, kept for as long as the bytes stay the same.
 */
#pragma once

#include "amdgpu/address_space.h"
#include "amdgpu/emulator/step.h"
#include "amdgpu/isa/disassembler.h"
#include "amdgpu/outcome.h"

/* Returns the text to run in place of the shader's own. */
typedef const char *AssemblyRewriter(void *context, Arena *arena, const char *assembly);

/* All optional. */
typedef struct {
    const char *listing; /* the compiler's own, for a chip that can't be disassembled */
    AssemblyRewriter *rewriter;
    void *rewriter_context;
} CodeSource;

typedef struct {
    Arena arena;
    const uint32_t *words; /* a copy; NULL while the entry is free */
    size_t word_count;
    MachineProgram program;
    const bool *suspects; /* of hazards; NULL if there are none */
} CachedShader;

typedef struct {
    Disassembler disassembler;
    CodeSource source;
    CachedShader entries[8];
    size_t next_out;
} ShaderCache;

/* The shader lasts until the next call. */
GpuOutcome shader_cache_get(ShaderCache *cache, const AddressSpace *space, uint64_t address,
                            const ShaderConfig *config, const CachedShader **shader, Error *error);
/* Empties the cache. */
void shader_cache_set_source(ShaderCache *cache, CodeSource source);
void shader_cache_free(ShaderCache *cache);
