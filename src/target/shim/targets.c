#include "target/shim/targets.h"

#include "base/text.h"
#include "target/selector.h"

#include <string.h>
#include <strings.h>

static const ShimDriver nvk = {"NVK", "nvk", "nouveau", "NOUVEAU_CHIPSET"};
static const ShimDriver turnip = {"Turnip", "turnip", "freedreno", "FD_GPU_ID", "FD_CHIP_ID"};
static const ShimDriver honeykrisp = {"Honeykrisp", "honeykrisp", "asahi"};

static const ShimTarget targets[] = {
    {"nvk:gk104", &nvk, "gk104", "e4"},  /* Kepler */
    {"nvk:gm204", &nvk, "gm204", "124"}, /* Maxwell */
    {"nvk:tu104", &nvk, "tu104", "164"}, /* Turing */
    {"nvk:ad102", &nvk, "ad102", "192"}, /* Ada */
    {"nvk:gb202", &nvk, "gb202", "1b2"}, /* Blackwell */
    {"turnip:a618", &turnip, "a618", "618"}, {"turnip:a660", &turnip, "a660", "660"},
    {"turnip:a750", &turnip, "a750", "750"}, {"turnip:a830", &turnip, "a830", "830"},
    {"honeykrisp", &honeykrisp, "g13g"}, /* M1 */
};

const ShimTarget *shim_target_at(size_t index)
{
    return index < COUNT_OF(targets) ? &targets[index] : NULL;
}

/* Without a colon, "nvk" is part of a real device's name. */
bool is_shim_selector(const char *selector)
{
    for (size_t i = 0; selector && i < COUNT_OF(targets); i++) {
        size_t length = strlen(targets[i].driver->name);
        if (strncasecmp(selector, targets[i].driver->name, length) == 0 &&
            (selector[length] == ':' || strcasecmp(selector, targets[i].selector) == 0))
            return true;
    }
    return false;
}

const ShimTarget *shim_target_find(const char *selector, Error *error)
{
    SelectorTable table = {"the compilers without hardware", targets, COUNT_OF(targets),
                           sizeof *targets};
    return selector_find(table, selector, error);
}

const char *chip_in_id(const char *id)
{
    const char *last = strrchr(id, '-');
    for (size_t i = 0; last && i < COUNT_OF(targets); i++)
        if (starts_with(id, targets[i].driver->name) && strcmp(last + 1, targets[i].chip) == 0)
            return last;
    return strstr(id, "-gfx");
}

const char *shim_file_name(Arena *arena, const ShimDriver *driver)
{
    return arena_printf(arena, "lib%s_noop_drm_shim.so", driver->hardware);
}

size_t shim_environment(Arena *arena, const ShimTarget *target,
                        EnvironmentSetting settings[MOST_SHIM_SETTINGS])
{
    const ShimDriver *driver = target->driver;
    size_t count = 0;
    settings[count++] = driver_filter(arena_printf(arena, "*%s*", driver->hardware));
    if (driver->chip_variable)
        settings[count++] = (EnvironmentSetting){driver->chip_variable, target->chip_value};
    if (driver->rival_variable)
        settings[count++] = (EnvironmentSetting){driver->rival_variable, NULL};
    return count;
}
