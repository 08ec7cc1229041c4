#include "target/amd/interface.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum { HEADER_WORDS = 5, DECORATION_WORDS = 4 };

typedef struct {
    uint32_t variable; /* 0 if there are no push constants */
    size_t decorations;
} Block;

static bool is_other_float_mode(uint32_t mode)
{
    return mode == SpvExecutionModeDenormPreserve || mode == SpvExecutionModeDenormFlushToZero ||
           mode == SpvExecutionModeRoundingModeRTZ;
}

static bool adapt_instruction(uint32_t *words, size_t at, Block *block, Error *error)
{
    uint32_t *instruction = &words[at], opcode = instruction[0] & SpvOpCodeMask;
    if (opcode == SpvOpExecutionMode && is_other_float_mode(instruction[2]))
        return error_set(error, "the interpreter lacks execution mode %u", instruction[2]);
    if (opcode == SpvOpDecorate)
        block->decorations = at;
    if (opcode == SpvOpTypePointer && instruction[2] == SpvStorageClassPushConstant)
        instruction[2] = SpvStorageClassUniform;
    if (opcode == SpvOpVariable && instruction[3] == SpvStorageClassPushConstant) {
        instruction[3] = SpvStorageClassUniform;
        block->variable = instruction[2];
    }
    return true;
}

static void decorate(Spirv *spirv, const Block *block, SpvDecoration decoration, uint32_t value)
{
    uint32_t added[DECORATION_WORDS] = {DECORATION_WORDS << SpvWordCountShift | SpvOpDecorate,
                                        block->variable, decoration, value};
    uint32_t *at = spirv->words + block->decorations;
    memmove(at + DECORATION_WORDS, at, (spirv->count - block->decorations) * sizeof *at);
    memcpy(at, added, sizeof added);
    spirv->count += DECORATION_WORDS;
}

bool interface_adapt(Arena *arena, Spirv *spirv, Error *error)
{
    uint32_t *words = ARENA_NEW(arena, uint32_t, spirv->count + 2 * DECORATION_WORDS);
    spirv->words = memcpy(words, spirv->words, spirv->count * sizeof *words);
    Block block = {0};
    for (size_t at = HEADER_WORDS; at < spirv->count; at += MAX(words[at] >> SpvWordCountShift, 1))
        if (!adapt_instruction(words, at, &block, error))
            return false;
    if (block.variable) {
        decorate(spirv, &block, SpvDecorationDescriptorSet, 0);
        decorate(spirv, &block, SpvDecorationBinding, BINDING_PUSH);
    }
    return true;
}
