/* Flows as case files write them. */
#pragma once

#include "base/text.h"
#include "cases/yaml/tree.h"
#include "ir/flow/flow.h"

/* Reads and analyses a list of statements. */
const Flow *flow_read(Arena *arena, const char *name, const Yaml *statements, Error *error);
/* The reverse, on one line. */
void flow_write(Text *text, const Flow *flow);
