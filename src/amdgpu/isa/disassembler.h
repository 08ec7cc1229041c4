/* From the bytes of a shader to the text that assembly.h reads, through LLVM's disassembler. */
#pragma once

#include "amdgpu/isa/llvm.h"
#include "amdgpu/isa/text_cache.h"
#include "base/memory.h"

/* LLVM can't read the encodings of GFX6 and GFX7. */
static inline bool can_disassemble(const Chip *chip)
{
    return chip->generation >= GFX8;
}

typedef struct {
    const Chip *chip;
    Llvm llvm;
    /* LLVM's, made at first use: for wave32 and wave64, and for each a second that names half
     * registers. Some versions read an instruction only with that, and some only without. */
    void *contexts[2][2];
    TextCache *caches[2];
} Disassembler;

/* Reads as far as control can flow from the first word. `count` comes in as the number of words
 * that may be read, and goes out as those that were. The text ends early at an invalid instruction.
 * NULL if there is no LLVM that knows the chip. */
const char *disassemble(Disassembler *disassembler, Arena *arena, const uint32_t *words,
                        size_t *count, unsigned wave_size, Error *error);
void disassembler_free(Disassembler *disassembler);
