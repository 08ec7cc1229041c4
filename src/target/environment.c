#include "target/environment.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* No other driver should open a real GPU. A user who names just one manifest means that one,
 * whatever it is called. */
EnvironmentSetting driver_filter(const char *globs)
{
    const char *files = getenv("VK_DRIVER_FILES");
    files = files ? files : getenv("VK_ICD_FILENAMES");
    bool names_one = files && ends_with(files, ".json") && !strchr(files, ':');
    return (EnvironmentSetting){"VK_LOADER_DRIVERS_SELECT", names_one ? NULL : globs};
}

void swap_environment(Arena *arena, EnvironmentSetting *settings, size_t count)
{
    for (EnvironmentSetting *setting = settings; setting < settings + count; setting++) {
        const char *old = getenv(setting->name);
        old = old ? arena_strdup(arena, old) : NULL;
        if (setting->value)
            setenv(setting->name, setting->value, true);
        else
            unsetenv(setting->name);
        setting->value = old;
    }
}
