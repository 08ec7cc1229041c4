/* The shader that runs cases of the context family. */
#pragma once

#include "cases/context/table.h"
#include "ir/case.h"

FeatureSet context_needs(const ContextUse *use);

/* It has a part for each case, and the name of the first. */
const Case *context_shader(Arena *arena, CaseList cases);
