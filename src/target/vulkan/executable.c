#include "target/vulkan/executable.h"

#include "base/text.h"

#include <string.h>

typedef VkPipelineExecutableInternalRepresentationKHR DriverText;

static const char *copy_name(Arena *arena, const char name[VK_MAX_DESCRIPTION_SIZE])
{
    return arena_printf(arena, "%.*s", (int)VK_MAX_DESCRIPTION_SIZE, name);
}

/* Mesa's drivers say "Assembly", "NAK assembly" and so on. Where ACO can't disassemble, it gives
 * its own IR under that name, after a note. */
static void keep_text(Arena *arena, const DriverText *given, MachineCode *code)
{
    Representation kept = {copy_name(arena, given->name), given->pData};
    if (!given->isText || !*kept.text)
        return;
    if (!code->assembly && strcasestr(kept.name, "assembly") &&
        !starts_with(kept.text, "Shader disassembly is not supported"))
        code->assembly = kept.text;
    else
        *ARENA_PUSH(arena, code->stages, code->stage_count) = kept;
}

/* The three calls give the count, the sizes and the text. */
static TargetResult read_texts(VkDevice device, const VkPipelineExecutableInfoKHR *executable,
                               Arena *arena, MachineCode *code, Error *error)
{
    uint32_t count = 0;
    VK_CHECK(vkGetPipelineExecutableInternalRepresentationsKHR, device, executable, &count, NULL);
    DriverText *all = ARENA_NEW(arena, DriverText, count);
    for (uint32_t i = 0; i < count; i++)
        all[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR;
    VK_CHECK(vkGetPipelineExecutableInternalRepresentationsKHR, device, executable, &count, all);
    for (uint32_t i = 0; i < count; i++)
        all[i].pData = arena_alloc(arena, all[i].dataSize + 1, 1);
    VK_CHECK(vkGetPipelineExecutableInternalRepresentationsKHR, device, executable, &count, all);
    for (uint32_t i = 0; i < count; i++)
        keep_text(arena, &all[i], code);
    return TARGET_OK;
}

static double value_of(const VkPipelineExecutableStatisticKHR *statistic)
{
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
        return (double)statistic->value.i64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
        return (double)statistic->value.u64;
    default:
        return statistic->value.f64;
    }
}

static TargetResult read_statistics(VkDevice device, const VkPipelineExecutableInfoKHR *executable,
                                    Arena *arena, MachineCode *code, Error *error)
{
    uint32_t count = 0;
    VK_CHECK(vkGetPipelineExecutableStatisticsKHR, device, executable, &count, NULL);
    VkPipelineExecutableStatisticKHR *all =
        ARENA_NEW(arena, VkPipelineExecutableStatisticKHR, count);
    for (uint32_t i = 0; i < count; i++)
        all[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    VK_CHECK(vkGetPipelineExecutableStatisticsKHR, device, executable, &count, all);
    for (uint32_t i = 0; i < count; i++)
        *ARENA_PUSH(arena, code->statistics, code->statistic_count) =
            (Statistic){copy_name(arena, all[i].name), value_of(&all[i])};
    return TARGET_OK;
}

TargetResult executable_read(const Pipeline *pipeline, Arena *arena, MachineCode *code,
                             Error *error)
{
    *code = (MachineCode){0};
    if (!pipeline->has_machine_code) {
        error_set(error, "the driver doesn't show its code; that takes "
                         "VK_KHR_pipeline_executable_properties");
        return TARGET_UNABLE;
    }
    VkPipelineInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR,
        .pipeline = pipeline->handle,
    };
    VkPipelineExecutablePropertiesKHR properties = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR,
    };
    uint32_t count = 1;
    VK_CHECK(vkGetPipelineExecutablePropertiesKHR, pipeline->device, &info, &count, &properties);
    if (!count)
        return TARGET_OK;
    code->subgroup_size = properties.subgroupSize;
    VkPipelineExecutableInfoKHR first = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
        .pipeline = pipeline->handle,
    };
    TRY(read_texts(pipeline->device, &first, arena, code, error));
    return read_statistics(pipeline->device, &first, arena, code, error);
}
