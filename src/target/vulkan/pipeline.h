/* The compute pipeline, and the layout that all of them share. */
#pragma once

#include "target/vulkan/check.h"

typedef struct {
    VkDevice device;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle; /* null before the first compilation, and after one that failed */
    bool has_machine_code;
} Pipeline;

/* Close the pipeline even if this fails. */
TargetResult pipeline_open(Pipeline *pipeline, VkDevice device, Error *error);
TargetResult pipeline_compile(Pipeline *pipeline, const PipelineSpec *spec, Error *error);
TargetResult pipeline_machine_code(const Pipeline *pipeline, Arena *arena, MachineCode *code,
                                   Error *error);
void pipeline_close(Pipeline *pipeline);
