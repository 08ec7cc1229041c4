#include "amdgpu/commands/shader_cache.h"

#include "amdgpu/emulator/hazards/scan.h"
#include "amdgpu/emulator/program.h"

#include <inttypes.h>
#include <string.h>

static void drop(CachedShader *entry)
{
    arena_free(&entry->arena);
    *entry = (CachedShader){0};
}

static bool holds(const CachedShader *entry, const ShaderConfig *config, const uint32_t *words,
                  size_t count)
{
    return entry->words && entry->word_count <= count &&
           memcmp(&entry->program.config, config, sizeof *config) == 0 &&
           memcmp(entry->words, words, entry->word_count * sizeof *words) == 0;
}

static GpuOutcome fill(ShaderCache *cache, CachedShader *entry, const ShaderConfig *config,
                       const uint32_t *words, size_t count, Error *error)
{
    const CodeSource *source = &cache->source;
    const char *text = source->listing;
    if (text)
        count = 1; /* one listing stands for any code, until the source is set again */
    else if (!(text = disassemble(&cache->disassembler, &entry->arena, words, &count,
                                  config->wave_size, error)))
        return GPU_UNABLE;
    if (source->rewriter)
        text = source->rewriter(source->rewriter_context, &entry->arena, text);
    GpuOutcome outcome = program_decode(&entry->arena, text, config, &entry->program, error);
    if (outcome != GPU_OK)
        return outcome;
    entry->suspects = scan_for_hazards(&entry->arena, &entry->program);
    entry->words = arena_copy(&entry->arena, words, count, sizeof *words);
    entry->word_count = count;
    return GPU_OK;
}

GpuOutcome shader_cache_get(ShaderCache *cache, const AddressSpace *space, uint64_t address,
                            const ShaderConfig *config, const CachedShader **shader, Error *error)
{
    const Region *region = space_find(space, address);
    if (!region) {
        error_set(error, "nothing is mapped at the shader's address, %#" PRIx64, address);
        return GPU_UNABLE;
    }
    size_t offset = address - region->address, count = (region->size - offset) / sizeof(uint32_t);
    const uint32_t *words = (const void *)(region->bytes + offset);
    for (*shader = cache->entries; *shader < cache->entries + COUNT_OF(cache->entries); ++*shader)
        if (holds(*shader, config, words, count))
            return GPU_OK;
    CachedShader *entry = &cache->entries[cache->next_out++ % COUNT_OF(cache->entries)];
    drop(entry);
    *shader = entry;
    return fill(cache, entry, config, words, count, error);
}

void shader_cache_set_source(ShaderCache *cache, CodeSource source)
{
    for (size_t i = 0; i < COUNT_OF(cache->entries); i++)
        drop(&cache->entries[i]);
    cache->source = source;
}

void shader_cache_free(ShaderCache *cache)
{
    shader_cache_set_source(cache, (CodeSource){0});
    disassembler_free(&cache->disassembler);
}
