/* ordinary [CHECK...]: a Vulkan program that knows nothing of wavects. It prints the names of the
 * devices, and runs the checks on the first one's first queue. With no argument it runs those that
 * need only compute shaders and buffers, on each family of queues that has compute. */
#include "checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int twin_release;

/* The twin was forked before either process used Vulkan. It works while this one holds a buffer. */
static void check_twin(VulkanSession *session)
{
    enum { WORDS = 1 << 20 };
    MappedBuffer buffer = make_buffer(session, 4 * WORDS, true);
    for (size_t i = 0; i < WORDS; i++)
        buffer.words[i] = scramble(i);
    int status;
    close(twin_release);
    EXPECT(wait(&status) > 0 && status == 0);
    for (size_t i = 0; i < WORDS; i++)
        EXPECT(buffer.words[i] == scramble(i));
}

static const struct OrdinaryCheck {
    const char *name;
    void (*run)(VulkanSession *session);
    bool on_request;
} checks[] = {
    {"bindings", check_bindings},
    {"addresses", check_addresses},
    {"grids", check_grids},
    {"conditions", check_conditions},
    {"transfers", check_transfers},
    {"long-commands", check_long_commands},
    {"fences", check_fences},
    {"timelines", check_timelines},
    {"events", check_events},
    {"image", check_image, true},
    {"draw", check_draw, true},
    {"cube-face", check_cube_face, true},
    {"swizzled-halves", check_swizzled_halves, true},
    {"null-address", follow_null_address, true},
    {"host-settings", check_host_settings, true},
    {"twin", check_twin, true},
};

static bool is_named(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

static void run_on_family(VkPhysicalDevice physical, uint32_t family, const char *const *names)
{
    VulkanSession session;
    session_open(&session, physical, family);
    for (const struct OrdinaryCheck *check = checks; check < checks + LENGTH(checks); check++) {
        if (*names ? is_named(check->name, names) : !check->on_request) {
            check->run(&session);
            printf("right: %s on family %u\n", check->name, family);
        }
    }
    session_close(&session);
}

static void run_on_device(VkPhysicalDevice physical, const char *const *names)
{
    VkQueueFamilyProperties families[8];
    uint32_t count = *names ? 1 : LENGTH(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t family = 0; family < count; family++)
        if (families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)
            run_on_family(physical, family, names);
}

static void run_checks(const char *const *names)
{
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkInstance instance;
    VkPhysicalDevice devices[8];
    uint32_t count = LENGTH(devices);
    VK(vkCreateInstance(&info, NULL, &instance));
    VK(vkEnumeratePhysicalDevices(instance, &count, devices));
    EXPECT(count > 0);
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        printf("device: %s\n", properties.deviceName);
    }
    run_on_device(devices[0], names);
    vkDestroyInstance(instance, NULL);
}

static void fork_twin(void)
{
    int ends[2];
    EXPECT(pipe(ends) == 0);
    bool is_twin = fork() == 0;
    close(ends[is_twin]);
    twin_release = ends[1];
    if (!is_twin)
        return;
    EXPECT(read(ends[0], &(char){0}, 1) == 0);
    run_checks((const char *[]){"bindings", NULL});
    exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
    const char *const *names = (const char *const *)argv + (argc > 0);
    if (is_named("twin", names))
        fork_twin();
    run_checks(names);
    return EXIT_SUCCESS;
}
