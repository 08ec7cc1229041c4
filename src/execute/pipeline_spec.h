/* What a target needs to know to compile a program's shader. */
#pragma once

#include "stimulus/program.h"
#include "target/target.h"

PipelineSpec pipeline_spec(Arena *arena, const Program *program, Spirv spirv);
