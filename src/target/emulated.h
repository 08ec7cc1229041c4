/* An AMD target: the ordinary Vulkan target, on RADV, on the emulated GPU. */
#pragma once

#include "amdgpu/commands/shader_cache.h"
#include "target/target.h"

Target *emulated_open(const TargetOptions *options, Error *error);

/* Alters the text of each later shader before it is decoded, which is at its first dispatch. Tests
 * plant faults so, and repro drops stores. NULL ends it. */
void emulated_set_rewriter(Target *target, AssemblyRewriter *rewriter, void *context);
