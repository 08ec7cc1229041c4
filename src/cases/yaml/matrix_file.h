/* Reads one of the `sets` of a case file. */
#pragma once

#include "cases/matrix.h"

bool set_read(Arena *arena, const FlowList *flows, const Yaml *map, CaseSet *set, Error *error);
