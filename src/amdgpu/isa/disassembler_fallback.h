/* LLVM 15's disassembler can't read two things that are in the ISA: a comparison with DPP before
 * GFX11, and GFX11's 16-bit moves. They are spelled out here from their encodings. */
#pragma once

#include "amdgpu/chip.h"
#include "base/text.h"

/* What stands in a listing for words that can't be read. */
#define INVALID_INSTRUCTION "(invalid instruction)"

/* Returns how many words it took. After 0, the text is of no use. */
unsigned fallback_spell(Text *text, const uint32_t words[2], Generation generation,
                        unsigned wave_size);

/* The same throughout a listing of ACO's. Every line keeps its number. */
const char *fallback_respell_listing(Arena *arena, const char *text, Generation generation,
                                     unsigned wave_size);
