#include "shader/lowering.h"

Lowering possible_lowerings(const Program *program)
{
    Lowering possible = 0;
    for (size_t i = 0; i < program->step_count; i++) {
        const PlacedStep *placed = &program->steps[i];
        if (placed->step->operation->lowered.code && !placed->lowered)
            possible |= LOWER_INTRINSICS;
        if (placed->step->type.matrix)
            possible |= LOWER_MATRICES;
    }
    return possible;
}

static void lower_step(Arena *arena, PlacedStep *placed, Lowering lowering)
{
    const Operation *operation = placed->step->operation;
    if (lowering & LOWER_INTRINSICS && operation->lowered.code) {
        placed->spelling = &operation->lowered;
        placed->lowered = true;
    }
    /* A stand-in takes a vector as it is, and a match needs all components at once. */
    if (lowering & LOWER_MATRICES && placed->step->type.matrix && !placed->lowered &&
        operation->result != RESULT_BALLOT) {
        Spelling *split = arena_copy(arena, placed->spelling, 1, sizeof *split);
        split->by_component = true;
        placed->spelling = split;
    }
}

const Program *program_lowered(Arena *arena, const Program *program, Lowering lowering)
{
    Program *lowered = arena_copy(arena, program, 1, sizeof *program);
    lowered->steps = arena_copy(arena, program->steps, program->step_count, sizeof *program->steps);
    lowered->matrices_as_vectors = lowering & LOWER_MATRICES;
    for (size_t i = 0; i < lowered->step_count; i++)
        lower_step(arena, &lowered->steps[i], lowering);
    return lowered;
}

bool case_is_lowered_in(const Program *program, size_t case_index)
{
    for (size_t i = 0; i < program->step_count; i++) {
        const PlacedStep *placed = &program->steps[i];
        if (placed->case_index == case_index &&
            (placed->lowered || (program->matrices_as_vectors && placed->step->type.matrix)))
            return true;
    }
    return false;
}
