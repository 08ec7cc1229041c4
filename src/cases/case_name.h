/* Case names: family.op.mode.type.flow.operand, less the fields that mean nothing to the
 * operation, then .key-value for each other axis that is not at its default. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "ir/variant.h"

const char *variant_name(Arena *arena, const Variant *variant);
/* Accepts exactly the names that variant_name gives to legal variants. */
bool variant_parse(const FlowList *flows, const char *name, Variant *variant, Error *error);
const Case *variant_case(Arena *arena, const Variant *variant);

/* Zero stands for what the name leaves out. */
typedef struct {
    Codegen topic;
    Mode mode;
    ValueType type;
    bool uniform_flow, uniform_operand;
} NameFacts;

/* Takes any text, and needs no case files. It stops at the first field that it doesn't know. */
NameFacts name_facts(const char *name);
