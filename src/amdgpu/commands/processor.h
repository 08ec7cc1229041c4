/* The state of the command processor, which reads a submission's packets. */
#pragma once

#include "amdgpu/commands/shader_cache.h"

/* The shader registers, which are the only ones that compute work depends on. Packets count them in
 * words from SH_REGISTER_BASE. */
enum { SH_REGISTER_BASE = 0xb000 / 4, SH_REGISTER_COUNT = 0x400 };

typedef struct {
    const Chip *chip;
    const AddressSpace *space;
    uint64_t max_steps;
    ShaderCache shaders;

    uint32_t registers[SH_REGISTER_COUNT];
    uint64_t indirect_base;
    bool predicate_fails; /* packets that ask for the predicate are passed over */

    GpuOutcome outcome; /* the gravest since it was last cleared */
    Error trouble;
} CommandProcessor;

/* Returns whether the work can go on. */
static inline bool processor_note(CommandProcessor *processor, GpuOutcome outcome,
                                  const Error *error)
{
    if (outcome > processor->outcome) {
        processor->outcome = outcome;
        processor->trouble = *error;
    }
    return work_was_finished(outcome);
}

/* `bits` bits of a register or of a packet's word, from bit `first` up. */
static inline uint32_t bit_field(uint32_t word, unsigned first, unsigned bits)
{
    return word >> first & ((1u << bits) - 1);
}
