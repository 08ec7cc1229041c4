#include "target/radv.h"

#include "base/text.h"
#include "target/selector.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* GFX6 and GFX7 run from the compiler's listing, and RADV can't print ACO's code for them without
 * a disassembler that Debian lacks. */
static const RadvTarget targets[] = {
    {ACO_PREFIX "gfx8", GFX8},
    {ACO_PREFIX "gfx9", GFX9},
    {ACO_PREFIX "gfx10", GFX10},
    {ACO_PREFIX "gfx10.3", GFX10_3},
    {ACO_PREFIX "gfx11", GFX11},
    {ACO_PREFIX "gfx11.5", GFX11_5},
    {ACO_PREFIX "gfx12", GFX12},
    {LLVM_PREFIX "gfx6", GFX6, true},
    {LLVM_PREFIX "gfx7", GFX7, true},
    {LLVM_PREFIX "gfx8", GFX8, true},
    {LLVM_PREFIX "gfx9", GFX9, true},
    {LLVM_PREFIX "gfx10", GFX10, true},
    {LLVM_PREFIX "gfx10.3", GFX10_3, true},
    {LLVM_PREFIX "gfx11", GFX11, true},
};

const RadvTarget *radv_target_at(size_t index)
{
    return index < COUNT_OF(targets) ? &targets[index] : NULL;
}

bool is_radv_selector(const char *selector)
{
    return selector && (strncasecmp(selector, ACO_PREFIX, strlen(ACO_PREFIX)) == 0 ||
                        strncasecmp(selector, LLVM_PREFIX, strlen(LLVM_PREFIX)) == 0);
}

const RadvTarget *radv_target_find(const char *selector, Error *error)
{
    SelectorTable table = {"the AMD targets", targets, COUNT_OF(targets), sizeof *targets};
    return selector_find(table, selector, error);
}

/* The user's own flags stay, so that RADV's dumps work, but the selector picks the compiler. A
 * cache would grow with every shader, and answer a repeat without compiling it. */
static const char *debug_flags(Arena *arena, bool llvm)
{
    const char *current = getenv("RADV_DEBUG");
    Text flags = {0};
    text_add(&flags, llvm ? "nocache,llvm" : "nocache");
    for (char *rest = arena_strdup(arena, current ? current : ""); rest;) {
        const char *flag = strsep(&rest, ", ");
        if (*flag && strcmp(flag, "llvm") != 0)
            text_printf(&flags, ",%s", flag);
    }
    return text_finish(&flags, arena);
}

void radv_environment(Arena *arena, const RadvTarget *target,
                      EnvironmentSetting settings[RADV_SETTING_COUNT])
{
    settings[0] = (EnvironmentSetting){"RADV_DEBUG", debug_flags(arena, target->llvm)};
    settings[1] = driver_filter("*radeon*,*radv*");
    /* It would give a device that only compiles, and that is not the emulated one. */
    settings[2] = (EnvironmentSetting){"RADV_FORCE_FAMILY", NULL};
}
