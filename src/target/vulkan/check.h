/* The one way in which a Vulkan call is checked. */
#pragma once

#include "target/target.h"

#include <volk.h>

/* Calls `function`, and returns from the caller if it fails. The caller returns a TargetResult and
 * has an `Error *error`. */
#define VK_CHECK(function, ...)                                                                    \
    do {                                                                                           \
        VkResult vk_result = function(__VA_ARGS__);                                                \
        if (vk_result < VK_SUCCESS)                                                                \
            return vulkan_failure(#function, vk_result, error);                                    \
    } while (0)

/* Passes on the failure of a step that has set the error itself. */
#define TRY(step)                                                                                  \
    do {                                                                                           \
        TargetResult step_result = (step);                                                         \
        if (step_result != TARGET_OK)                                                              \
            return step_result;                                                                    \
    } while (0)

void vulkan_describe_failure(const char *function, VkResult result, Error *error);

static inline TargetResult vulkan_failure(const char *function, VkResult result, Error *error)
{
    vulkan_describe_failure(function, result, error);
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return TARGET_NO_MEMORY;
    return result == VK_ERROR_DEVICE_LOST ? TARGET_LOST : TARGET_REFUSED;
}
