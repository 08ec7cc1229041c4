/* The quick depth: a part of the standard cases that has each of their traits at least once,
 * and the cases of cases/quick.txt. */
#pragma once

#include "ir/case.h"

/* Keeps the list's order. */
CaseList quick_cases(Arena *arena, CaseList standard);
