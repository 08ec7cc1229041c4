/* What a module asks of a device, and what it does with subgroups. */
#pragma once

#include "base/spirv_module.h"

/* A group instruction, or a subgroup built-in. */
typedef struct {
    /* As SPIR-V spells it less the OpGroupNonUniform, then any group operation or direction:
     * "FAdd ExclusiveScan", "QuadSwap 1", "SubgroupSize". */
    const char *name;
    ValueType operand; /* integers count as unsigned; the width is 0 if it takes no value */
} GroupUse;

typedef struct {
    GroupUse *uses;
    size_t use_count;
    FeatureSet needs; /* for its capabilities, as far as wavects knows them */
    bool has_main;    /* its only entry point is a compute shader of that name */
    bool foreign_bindings, repeats_built_in;
} Reflection;

/* All zero for a module that doesn't parse. */
Reflection reflect_module(Arena *arena, Spirv spirv);
