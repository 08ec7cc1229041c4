/* The second half of a codegen case: its results were judged, and now its machine code is read. */
#pragma once

#include "base/memory.h"
#include "ir/case.h"
#include "oracle/verdict.h"
#include "target/target.h"

/* Leaves a verdict that skipped or went wrong as it is. In any other, `lanes` becomes the number of
 * instructions examined. */
void inspect_machine_code(Arena *arena, const Case *subject, const MachineCode *code,
                          Verdict *verdict);
