/* A module as a driver's optimiser gets it: one function, with values in place of variables. */
#pragma once

#include "base/memory.h"
#include "base/spirv.h"

/* The module must be valid. It is returned as it is if SPIRV-Tools can't inline it. */
Spirv inline_all(Arena *arena, Spirv spirv);
