/* Names a shrunk dataflow program by what is left in it. */
#pragma once

#include "ir/case.h"

/* As in dataflow.add+shufflexor.f16.for+if.reconverge-maximal: the operations, the types that
 * are not 32 bits wide and the control flow, each in alphabetical order or `none`. */
const char *dataflow_name(Arena *arena, const Case *smallest);
