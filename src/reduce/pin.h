/* Turns generated trials into pinned ones. */
#pragma once

#include "oracle/verdict.h"
#include "stimulus/program.h"

/* The program's only case, with these of its trials pinned. */
const Case *pin_trials(Arena *arena, const Program *program, const unsigned *numbers, size_t count);
/* The case with the trial that an exhaustive run's evidence names, generated again from that run's
 * seed. If the case has no such trial, it is returned as it is. */
const Case *pin_sweep_evidence(Arena *arena, const Case *subject, uint64_t seed,
                               const Evidence *evidence);
