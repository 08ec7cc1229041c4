#include "target/vulkan/instance.h"

#include "target/vulkan/describe.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/* Each is set unless the user has set it or one of its relatives. */
static const struct {
    const char *name, *value, *relatives[3];
} default_variables[] = {
    /* A disk cache would hand back the work of an earlier compiler, and fill up with ours. */
    {"MESA_SHADER_CACHE_DISABLE", "true", {"MESA_SHADER_CACHE_DIR"}},
    {"__GL_SHADER_DISK_CACHE", "0", {"__GL_SHADER_DISK_CACHE_PATH"}},
    {"AMD_VK_USE_PIPELINE_CACHE", "0", {"AMD_VK_PIPELINE_CACHE_PATH"}},
    /* Mesa's layer that orders devices calls the display server, and complains if there is none. */
    {"NODEVICE_SELECT", "1", {"MESA_VK_DEVICE_SELECT", "DRI_PRIME"}},
};

static void set_default_variables(void)
{
    for (size_t i = 0; i < COUNT_OF(default_variables); i++) {
        const char *const *relative = default_variables[i].relatives;
        while (*relative && !getenv(*relative))
            relative++;
        if (!*relative)
            setenv(default_variables[i].name, default_variables[i].value, false);
    }
}

static bool no_device(Instance *instance, Error *error)
{
    instance->lacks_devices = true;
    const char *variable = getenv("VK_DRIVER_FILES") ? "VK_DRIVER_FILES" : "VK_ICD_FILENAMES";
    if (getenv(variable))
        return error_set(error, "no Vulkan 1.1 device was found; check %s, which is '%s'", variable,
                         getenv(variable));
    return error_set(error, "no Vulkan 1.1 device was found; install your GPU's Vulkan driver, or "
                            "lavapipe, which needs no GPU (Debian: mesa-vulkan-drivers)");
}

static bool create_instance(Instance *instance, uint32_t version, bool validate, Error *error)
{
    const char *layer = VALIDATION_LAYER, *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    VkDebugUtilsMessengerCreateInfoEXT messenger = validation_messenger(&instance->validation);
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "wavects",
        .apiVersion = version,
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &messenger : NULL,
        .pApplicationInfo = &application,
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = validate,
        .ppEnabledExtensionNames = &extension,
    };
    VkInstance handle;
    VkResult result = vkCreateInstance(&info, NULL, &handle);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return no_device(instance, error);
    if (result == VK_ERROR_LAYER_NOT_PRESENT && validate)
        return error_set(error, "--validate needs the layer " VALIDATION_LAYER
                                "; install it (Debian: vulkan-validationlayers)");
    if (result != VK_SUCCESS) {
        vulkan_describe_failure("vkCreateInstance", result, error);
        return false;
    }
    instance->handle = handle;
    volkLoadInstance(handle);
    return true;
}

static TargetResult listen_to_layer(Instance *instance, Error *error)
{
    VkDebugUtilsMessengerCreateInfoEXT info = validation_messenger(&instance->validation);
    VK_CHECK(vkCreateDebugUtilsMessengerEXT, instance->handle, &info, NULL, &instance->messenger);
    return TARGET_OK;
}

/* Lower is better. */
static int rank(const PhysicalDevice *device)
{
    VkPhysicalDeviceType type = device->properties.base.properties.deviceType;
    if (type != VK_PHYSICAL_DEVICE_TYPE_CPU)
        return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 0 : 1;
    return device->properties.driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE ? 2 : 3;
}

static TargetResult add_device(Instance *instance, VkPhysicalDevice handle, uint32_t version,
                               Error *error)
{
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(handle, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1)
        return TARGET_OK;
    PhysicalDevice *device = ARENA_NEW(&instance->arena, PhysicalDevice, 1);
    device->handle = handle;
    device->version = MIN(version, properties.apiVersion);
    TRY(physical_device_query(device, &instance->arena, error));

    size_t place = instance->count++;
    for (; place > 0 && rank(instance->devices[place - 1]) > rank(device); place--)
        instance->devices[place] = instance->devices[place - 1];
    instance->devices[place] = device;
    return TARGET_OK;
}

static TargetResult find_devices(Instance *instance, uint32_t version, Error *error)
{
    uint32_t count = 0;
    /* The loader answers so when it has drivers, but none of them finds its hardware. */
    if (vkEnumeratePhysicalDevices(instance->handle, &count, NULL) ==
        VK_ERROR_INITIALIZATION_FAILED)
        return TARGET_OK;
    VkPhysicalDevice *handles = ARENA_NEW(&instance->arena, VkPhysicalDevice, count);
    VK_CHECK(vkEnumeratePhysicalDevices, instance->handle, &count, handles);
    instance->devices = ARENA_NEW(&instance->arena, PhysicalDevice *, count);
    for (uint32_t i = 0; i < count; i++)
        TRY(add_device(instance, handles[i], version, error));
    instance->caps = ARENA_NEW(&instance->arena, DeviceCaps, instance->count);
    for (size_t i = 0; i < instance->count; i++)
        instance->caps[i] = physical_device_caps(instance->devices[i], i);
    return TARGET_OK;
}

/* The loader loads the drivers to list their extensions, and keeps them for the instance. After
 * vkCreateInstance it would be too late, since a layer may ask for the devices there. */
static bool call_hook(DriversHook hook, Error *error)
{
    if (!hook.call)
        return true;
    vkEnumerateInstanceExtensionProperties(NULL, &(uint32_t){0}, NULL);
    return hook.call(hook.context, error);
}

bool instance_open(Instance *instance, const VulkanOptions *options, Error *error)
{
    bool validate = options->target.validate;
    set_default_variables();
    if (volkInitialize() != VK_SUCCESS)
        return error_set(error, "the Vulkan loader, libvulkan.so.1, was not found; install it "
                                "(Debian: libvulkan1)");
    /* Nothing here has been checked against the rules of versions after 1.4. */
    uint32_t version = MIN(volkGetInstanceVersion(), VK_MAKE_API_VERSION(0, 1, 4, 0xfff));
    if (version < VK_API_VERSION_1_1)
        return error_set(error, "the Vulkan loader is of version 1.0, and subgroups need 1.1");
    if (!call_hook(options->hook, error) || !create_instance(instance, version, validate, error) ||
        (validate && listen_to_layer(instance, error) != TARGET_OK) ||
        find_devices(instance, version, error) != TARGET_OK)
        return false;
    return instance->count > 0 || no_device(instance, error);
}

/* The loader would unload the drivers with the instance. A leak checker then takes all that their
 * globals held for lost, and neither it nor a profiler can name their functions. */
static void keep_libraries_loaded(void)
{
    for (const struct link_map *library = _r_debug.r_map; library; library = library->l_next)
        dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

void instance_close(Instance *instance)
{
    keep_libraries_loaded();
    if (instance->messenger)
        vkDestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (instance->handle)
        vkDestroyInstance(instance->handle, NULL);
    arena_free(&instance->arena);
}
