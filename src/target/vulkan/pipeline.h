/* The compute pipeline and its layout. */
#pragma once

#include "target/vulkan/layout.h"

typedef struct {
    VkDevice device;
    Layout layout;
    VkPipeline handle; /* null before the first compilation, and after one that failed */
    bool has_machine_code;
} Pipeline;

void pipeline_open(Pipeline *pipeline, VkDevice device);
TargetResult pipeline_compile(Pipeline *pipeline, const PipelineSpec *spec, Error *error);
void pipeline_close(Pipeline *pipeline);
