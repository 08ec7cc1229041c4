#include "target/vulkan/check.h"

#define NAMED(result) result, #result

static const struct {
    VkResult result;
    const char *name;
} results[] = {
    {NAMED(VK_ERROR_OUT_OF_HOST_MEMORY)},    {NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY)},
    {NAMED(VK_ERROR_INITIALIZATION_FAILED)}, {NAMED(VK_ERROR_DEVICE_LOST)},
    {NAMED(VK_ERROR_MEMORY_MAP_FAILED)},     {NAMED(VK_ERROR_LAYER_NOT_PRESENT)},
    {NAMED(VK_ERROR_EXTENSION_NOT_PRESENT)}, {NAMED(VK_ERROR_FEATURE_NOT_PRESENT)},
    {NAMED(VK_ERROR_INCOMPATIBLE_DRIVER)},   {NAMED(VK_ERROR_TOO_MANY_OBJECTS)},
    {NAMED(VK_ERROR_OUT_OF_POOL_MEMORY)},    {NAMED(VK_ERROR_UNKNOWN)},
    {NAMED(VK_ERROR_VALIDATION_FAILED_EXT)}, {NAMED(VK_ERROR_INVALID_SHADER_NV)},
};

void vulkan_describe_failure(const char *function, VkResult result, Error *error)
{
    error_set(error, "%s returned VkResult %d", function, result);
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (results[i].result == result)
            error_set(error, "%s returned %s", function, results[i].name);
}
