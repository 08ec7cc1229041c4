/* The cases of the context family, which are named context.OPERATION.TYPE.SIDE-ROW. */
#pragma once

#include "base/error.h"
#include "cases/context/table.h"
#include "cases/depth.h"
#include "ir/case.h"

CaseList context_cases(Arena *arena, Depth depth);

/* Any that the tables allow, whatever its depth. */
const Case *context_case_named(Arena *arena, const char *name, Error *error);

/* Of the case that has only this one of the use's rows. */
const char *context_name(Arena *arena, const ContextUse *use, ContextSide side);
