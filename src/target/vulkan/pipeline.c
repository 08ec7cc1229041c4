#include "target/vulkan/pipeline.h"

void pipeline_open(Pipeline *pipeline, VkDevice device)
{
    *pipeline = (Pipeline){device, {device}};
}

/* The constants serve as the data: on a little-endian host a narrow value starts where its
 * 64 bits do. */
static VkSpecializationInfo specialization(const PipelineSpec *spec, Arena *arena)
{
    VkSpecializationMapEntry *entries =
        ARENA_NEW(arena, VkSpecializationMapEntry, spec->constant_count);
    for (size_t i = 0; i < spec->constant_count; i++)
        entries[i] = (VkSpecializationMapEntry){
            .constantID = spec->constants[i].id,
            .offset = (uint32_t)(i * sizeof(SpecConstant) + offsetof(SpecConstant, value)),
            .size = spec->constants[i].bytes,
        };
    return (VkSpecializationInfo){
        .mapEntryCount = (uint32_t)spec->constant_count,
        .pMapEntries = entries,
        .dataSize = spec->constant_count * sizeof(SpecConstant),
        .pData = spec->constants,
    };
}

static TargetResult create_pipeline(Pipeline *pipeline, const PipelineSpec *spec,
                                    VkShaderModule module, Arena *arena, Error *error)
{
    VkSpecializationInfo constants = specialization(spec, arena);
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo size = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = spec->required_size,
    };
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage.pNext = spec->required_size ? &size : NULL,
        .stage.stage = VK_SHADER_STAGE_COMPUTE_BIT,
        .stage.module = module,
        .stage.pName = spec->entry_point ? spec->entry_point : "main",
        .stage.pSpecializationInfo = spec->constant_count ? &constants : NULL,
        .layout = pipeline->layout.handle,
    };
    if (spec->varying_size)
        info.stage.flags |= VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT;
    if (spec->full_subgroups)
        info.stage.flags |= VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    if (spec->keep_machine_code)
        info.flags = VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR |
                     VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    VkPipeline handle;
    VK_CHECK(vkCreateComputePipelines, pipeline->device, VK_NULL_HANDLE, 1, &info, NULL, &handle);
    pipeline->handle = handle;
    pipeline->has_machine_code = spec->keep_machine_code;
    return TARGET_OK;
}

TargetResult pipeline_compile(Pipeline *pipeline, const PipelineSpec *spec, Error *error)
{
    vkDestroyPipeline(pipeline->device, pipeline->handle, NULL);
    pipeline->handle = VK_NULL_HANDLE;
    pipeline->has_machine_code = false;

    static const BufferBinding usual[BINDING_COUNT] = {{ACCESS_STORAGE_READ, 0, BINDING_INPUT},
                                                       {ACCESS_STORAGE, 0, BINDING_OUTPUT}};
    TRY(layout_prepare(&pipeline->layout, spec->bindings ? spec->bindings : usual,
                       spec->bindings ? spec->binding_count : BINDING_COUNT, error));
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = spec->spirv.count * sizeof *spec->spirv.words,
        .pCode = spec->spirv.words,
    };
    VkShaderModule module;
    VK_CHECK(vkCreateShaderModule, pipeline->device, &info, NULL, &module);
    Arena arena = {0};
    TargetResult result = create_pipeline(pipeline, spec, module, &arena, error);
    arena_free(&arena);
    vkDestroyShaderModule(pipeline->device, module, NULL);
    return result;
}

void pipeline_close(Pipeline *pipeline)
{
    vkDestroyPipeline(pipeline->device, pipeline->handle, NULL);
    layout_free(&pipeline->layout);
}
