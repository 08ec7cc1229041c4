/* What a driver tells of a pipeline through VK_KHR_pipeline_executable_properties. */
#pragma once

#include "target/vulkan/pipeline.h"

/* Fills in all but the generation. */
TargetResult executable_read(const Pipeline *pipeline, Arena *arena, MachineCode *code,
                             Error *error);
