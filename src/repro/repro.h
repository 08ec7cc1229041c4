/* `wavects repro`: shrinks a failing case, and writes a folder to attach to a driver's bug. */
#pragma once

#include "repro/request.h"

/* Sets the request's device, seed, case files and batch from a run, unless it has them already. */
bool repro_take_from_run(Arena *arena, const char *results, ReproRequest *request, Error *error);

/* Says on standard output what it is doing. */
bool make_reproducer(const ReproRequest *request, Error *error);
