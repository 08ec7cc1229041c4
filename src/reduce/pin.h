/* Turns generated trials into pinned ones. */
#pragma once

#include "oracle/verdict.h"
#include "stimulus/program.h"

/* The program's only case, with these of its trials pinned. */
const Case *pin_trials(Arena *arena, const Program *program, const unsigned *numbers, size_t count);
/* A case of one step, with the mask and values of a lane table as its only trial. */
const Case *pin_evidence(Arena *arena, const Case *subject, const Evidence *evidence);
