/* Turns generated trials into pinned ones. */
#pragma once

#include "suite/program.h"

/* The program's only case, with these of its trials pinned. */
const Case *pin_trials(Arena *arena, const Program *program, const unsigned *numbers, size_t count);
