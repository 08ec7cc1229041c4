/* ACO's code is printed by LLVM's disassembler, and LLVM 15 calls two things in the ISA an
 * "(invalid instruction)": a comparison with DPP before GFX11, and GFX11's 16-bit moves. They are
 * spelled out here from their encodings. */
#pragma once

#include "target/amd/program.h"

/* Every line keeps its number. What can't be spelled stays as it is. */
const char *respell_unprinted(Arena *arena, const char *text, Generation generation,
                              unsigned wave_size);

/* Fails if the code asks for DPP on an instruction of two words that the chip has none for.
 * That is the compiler's fault, where any other unreadable instruction may be wavects'. */
bool check_dpp_encodings(const char *text, Generation generation, Error *error);
