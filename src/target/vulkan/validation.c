#include "target/vulkan/validation.h"

#include <string.h>

/* Complaints about valid use that a layer is too old to know. A message is passed over if it holds
 * both strings of a row. docs/install.md lists them. */
static const struct {
    const char *rule, *subject;
} unknown_to_old_layers[] = {
    /* Groups, which VK_AMD_shader_ballot needs but Vulkan's table of capabilities leaves out, and
     * GroupNonUniformRotateKHR. The old layer doesn't say which one it means. */
    {"VUID-VkShaderModuleCreateInfo-pCode-", "(Unhandled OpCapability)"},
    {"VUID-VkShaderModuleCreateInfo-pCode-", "Capability Groups"},
    {"VUID-VkShaderModuleCreateInfo-pCode-", "Capability (Groups)"},
    /* The execution mode MaximallyReconvergesKHR. */
    {"SPIR-V", "Invalid execution mode operand: 6023"},
    /* Rotate and maximal reconvergence: their extensions, and their feature structs. */
    {"is not supported by this layer", "VK_KHR_shader_subgroup_rotate"},
    {"is not supported by this layer", "VK_KHR_shader_maximal_reconvergence"},
    {"is not supported by Vulkan", "(SPV_KHR_subgroup_rotate)"},
    {"is not supported by Vulkan", "(SPV_KHR_maximal_reconvergence)"},
    {"-pNext-pNext", "(1000416000)"},
    {"-pNext-pNext", "(1000434000)"},
};

static bool is_excused(const char *message)
{
    for (size_t i = 0; i < COUNT_OF(unknown_to_old_layers); i++)
        if (strstr(message, unknown_to_old_layers[i].rule) &&
            strstr(message, unknown_to_old_layers[i].subject))
            return true;
    return false;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *context)
{
    (void)severity;
    (void)types;
    Validation *validation = context;
    if (!validation->complained && !is_excused(data->pMessage)) {
        validation->complained = true;
        error_set(&validation->complaint, "the validation layer says: %s", data->pMessage);
    }
    return VK_FALSE;
}

VkDebugUtilsMessengerCreateInfoEXT validation_messenger(Validation *validation)
{
    return (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = validation,
    };
}

TargetResult validation_verdict(Validation *validation, TargetResult result, Error *error)
{
    if (!validation->complained)
        return result;
    validation->complained = false;
    if (result == TARGET_LOST) {
        error_set(error, "%s; %s", error->text, validation->complaint.text);
        return result;
    }
    *error = validation->complaint;
    return TARGET_UNABLE;
}
