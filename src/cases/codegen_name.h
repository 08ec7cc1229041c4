/* The codegen family has no operations of its own. Each of its cases is another family's, whose
 * machine code is then read for one topic:
 *
 *     codegen.dpp.khr-add.reduce.i32.branch.varying  is  khr.add.reduce.i32.branch.varying
 *     codegen.cost.khr-add.reduce.i32                is
 * khr.add.reduce.i32.uniform.varying.record-bare */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "ir/case.h"

#define CODEGEN_PREFIX "codegen."

/* CODEGEN_NONE if there is no such topic. */
Codegen codegen_named(const char *topic);

const char *codegen_name(Arena *arena, Codegen topic, const char *ordinary_name);
/* The reverse, for a name that starts with the prefix. */
bool codegen_unname(const char *name, Codegen *topic, char *ordinary_name, size_t size,
                    Error *error);
