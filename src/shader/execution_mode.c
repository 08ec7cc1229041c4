#include "shader/execution_mode.h"

#include <string.h>

enum {
    HEADER_WORDS = 5,
    OP_EXTENSION = 10,
    OP_ENTRY_POINT = 15,
    OP_EXECUTION_MODE = 16,
    OP_CAPABILITY = 17,
    LONGEST_INSTRUCTION = 24,
};

static uint32_t opcode_at(const Spirv *spirv, size_t at)
{
    return spirv->words[at] & 0xffff;
}

static size_t next_instruction(const Spirv *spirv, size_t at)
{
    return at + (spirv->words[at] >> 16);
}

static bool holds(const Spirv *spirv, const uint32_t *instruction)
{
    for (size_t at = HEADER_WORDS; at < spirv->count; at = next_instruction(spirv, at))
        if (spirv->words[at] == instruction[0] &&
            memcmp(&spirv->words[at], instruction, (instruction[0] >> 16) * sizeof(uint32_t)) == 0)
            return true;
    return false;
}

/* A valid module has at least one, and they stand together (SPIR-V 2.4, Logical Layout). */
static size_t last_of(const Spirv *spirv, uint32_t opcode)
{
    size_t last = HEADER_WORDS;
    for (size_t at = HEADER_WORDS; at < spirv->count; at = next_instruction(spirv, at))
        if (opcode_at(spirv, at) == opcode)
            last = at;
    return last;
}

static void insert_after(Arena *arena, Spirv *spirv, uint32_t opcode, const uint32_t *instruction)
{
    if (holds(spirv, instruction))
        return;
    size_t at = next_instruction(spirv, last_of(spirv, opcode)), length = instruction[0] >> 16;
    uint32_t *words = ARENA_NEW(arena, uint32_t, spirv->count + length);
    memcpy(words, spirv->words, at * sizeof *words);
    memcpy(words + at, instruction, length * sizeof *words);
    memcpy(words + at + length, spirv->words + at, (spirv->count - at) * sizeof *words);
    *spirv = (Spirv){words, spirv->count + length};
}

void spirv_add_execution_mode(Arena *arena, Spirv *spirv, const ExecutionMode *mode)
{
    if (mode->capability)
        insert_after(arena, spirv, OP_CAPABILITY,
                     (uint32_t[]){2 << 16 | OP_CAPABILITY, mode->capability});
    size_t length = strlen(mode->extension);
    uint32_t extension[LONGEST_INSTRUCTION] = {(uint32_t)(length / 4 + 2) << 16 | OP_EXTENSION};
    memcpy(&extension[1], mode->extension, length + 1);
    insert_after(arena, spirv, OP_CAPABILITY, extension);
    uint32_t entry_point = spirv->words[last_of(spirv, OP_ENTRY_POINT) + 2];
    uint32_t words = mode->operand ? 4 : 3;
    insert_after(
        arena, spirv, OP_ENTRY_POINT,
        (uint32_t[]){words << 16 | OP_EXECUTION_MODE, entry_point, mode->mode, mode->operand});
}
