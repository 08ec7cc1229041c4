/* What LLVM's disassembler can't read although it is in the ISA, or reads wrongly, is spelled out
 * here from its encoding: DPP on comparisons before GFX11, on a move with a sign and on packed
 * math, and GFX11's 16-bit moves. */
#pragma once

#include "amdgpu/chip.h"
#include "base/text.h"

/* What stands in a listing for words that can't be read. */
#define INVALID_INSTRUCTION "(invalid instruction)"

/* Returns how many words it took. After 0, the text is of no use. */
unsigned fallback_spell(Text *text, const uint32_t words[2], Generation generation,
                        unsigned wave_size);

/* The instruction's text, with the DPP control that its encoding has. */
const char *fallback_respell_dpp(Arena *arena, const char *text, const uint32_t *words,
                                 unsigned word_count);

/* fallback_spell throughout a listing of ACO's. Every line keeps its number. */
const char *fallback_respell_listing(Arena *arena, const char *text, Generation generation,
                                     unsigned wave_size);
