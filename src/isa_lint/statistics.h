/* The cost of machine code that wavects can't read, as its driver counts it. */
#pragma once

#include "oracle/verdict.h"
#include "target/target.h"

/* Gives a sound verdict its cost, or makes it a skip if the driver doesn't count instructions. */
void take_cost_from_statistics(const MachineCode *code, Verdict *verdict);
