/* From a shader case to validated SPIR-V, and what that asks of a device. */
#pragma once

#include "ir/case.h"
#include "shader/compile/spirv_tools.h"
#include "shader/hlsl.h"

typedef struct {
    Spirv spirv; /* with source lines, and the execution modes that the case adds */
    TargetEnv env;
    BlockLayout layout; /* the strictest that the module keeps */
    FeatureSet added_modes;
    Outcome outcome; /* OUTCOME_REJECTED is the author's fault */
} WholeModule;

/* Sets `outcome` even when it fails. The message names the file. */
bool whole_module_build(Arena *arena, const Case *subject, HlslCompiler compiler,
                        WholeModule *module, Error *error);
/* Checks an edited copy of the module. */
bool whole_module_validate(Arena *arena, const WholeModule *module, Spirv edited, Error *error);
/* An older SPIRV-Tools doesn't know maximal reconvergence, and refuses a module that has it. */
Spirv without_recent_modes(Arena *arena, Spirv spirv);

/* needs.c. Fails on a capability that wavects doesn't switch on. */
bool whole_module_needs(Arena *arena, const WholeModule *module, FeatureSet *needs, Error *error);
