/* Machine code, decoded once into steps that a wave can run. */
#pragma once

#include "target/amd/assembly.h"
#include "target/target.h"

typedef enum { GFX6, GFX7, GFX8, GFX9, GFX10, GFX10_3, GFX11 } Generation;

/* What the driver would program into the hardware beside the code. */
typedef struct {
    Generation generation;
    unsigned wave_size; /* 32 or 64 */
    unsigned vgprs;     /* those that each lane owns */
    unsigned lds_bytes;
    unsigned scratch_bytes; /* for each wave */
} ShaderConfig;

typedef struct Wave Wave;

typedef struct {
    void (*run)(Wave *wave, const void *detail);
    const void *detail;
    const Instruction *instruction;
} Step;

typedef struct {
    ShaderConfig config;
    Step *steps;
    size_t count;
    unsigned vgprs_named; /* one more than the highest that the code names */
} Program;

/* TARGET_UNABLE names an instruction, operand or modifier that the interpreter doesn't know, and
 * TARGET_REFUSED one that the ISA forbids. */
TargetResult program_decode(Arena *arena, const char *text, const ShaderConfig *config,
                            Program *program, Error *error);
