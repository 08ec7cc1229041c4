#include "target/shim/shimmed.h"

#include "base/text.h"
#include "target/shim/interpose.h"
#include "target/vulkan/vulkan.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Arena arena;
    const ShimDriver *driver;
    const char *absence; /* the message for a missing driver */
    ShimPath *shim;      /* empty until it is in place */
} ShimLoad;

/* The shim of the same build as the driver is beside it once installed, and in the next folder of
 * Mesa's build tree. Any other is left to the dynamic loader's search. */
static const char *find_shim(Arena *arena, const char *driver_path, const char *file_name)
{
    static const char *const places[] = {"", "../drm-shim/"};
    int folder_length = (int)(basename(driver_path) - driver_path);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *path =
            arena_printf(arena, "%.*s%s%s", folder_length, driver_path, places[i], file_name);
        if (access(path, F_OK) == 0)
            return path;
    }
    return file_name;
}

/* Mesa's drivers look for hardware only when they are first asked for their devices. */
static bool put_shim_beneath_driver(void *context, Error *error)
{
    ShimLoad *load = context;
    Arena *arena = &load->arena;
    const char *file_name = shim_file_name(arena, load->driver);
    const char *driver_path =
        loaded_library(arena_printf(arena, "libvulkan_%s.so", load->driver->hardware));
    if (!driver_path)
        return error_set(error, "%s", load->absence);
    if (loaded_library(file_name))
        return error_set(error,
                         "%s is loaded already, and has chosen its chip; take it out of "
                         "LD_PRELOAD, or give --compile-only in place of this target",
                         file_name);
    void *shim = dlopen(find_shim(arena, driver_path, file_name), RTLD_NOW);
    if (!shim)
        return error_set(error,
                         "%s's no-op shim is needed; install it (Debian: mesa-drm-shim), or build "
                         "Mesa with -Dtools=drm-shim (%s)",
                         load->driver->title, dlerror());
    if (!interpose(shim, error))
        return false;
    snprintf(load->shim->text, sizeof load->shim->text, "%s", loaded_library(file_name));
    return true;
}

static void describe_target(DeviceCaps *caps, const ShimTarget *target)
{
    char id[sizeof caps->id];
    snprintf(id, sizeof id, "%s-%.60s-%s", target->driver->name,
             caps->id + strcspn(caps->id, "0123456789"), target->chip);
    memcpy(caps->id, id, sizeof id);
    snprintf(caps->selector, sizeof caps->selector, "%s", target->selector);
    caps->gpu = false;
    /* NVK ends its name with the kernel's name for the chip, which the shim leaves empty. */
    if (!ends_with(caps->name, " "))
        return;
    char *end = caps->name + strlen(caps->name);
    snprintf(end, sizeof caps->name - (size_t)(end - caps->name), "%s", target->chip);
    for (; *end; end++)
        *end = (char)toupper((unsigned char)*end);
}

Target *shimmed_open(const ShimTarget *wanted, bool validate, ShimPath *shim, Error *error)
{
    ShimLoad load = {.driver = wanted->driver, .shim = shim};
    *shim = (ShimPath){0};
    load.absence = arena_printf(&load.arena,
                                "%s was not found; install it and its no-op shim (Debian unstable: "
                                "mesa-vulkan-drivers, mesa-drm-shim), or use tools/with-mesa 26",
                                wanted->driver->title);
    VulkanOptions options = {.target = {.validate = validate, .compile_only = true},
                             .driver = wanted->driver->name,
                             .absence = load.absence,
                             .hook = {put_shim_beneath_driver, &load}};
    EnvironmentSetting settings[MOST_SHIM_SETTINGS];
    size_t count = shim_environment(&load.arena, wanted, settings);
    swap_environment(&load.arena, settings, count);
    Target *target = vulkan_open(&options, error);
    swap_environment(&load.arena, settings, count);
    if (target)
        describe_target(&target->caps, wanted);
    else if (*shim->text && same_text(error->text, load.absence))
        error_set(error, "this %s finds no device on %s; a newer Mesa may know the chip",
                  wanted->driver->title, shim->text);
    arena_free(&load.arena);
    return target;
}
