#include "target/amd/chip.h"

#include "base/text.h"
#include "target/amd/amd.h"
#include "target/vulkan/vulkan.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* RADV can't print ACO's code for GFX6 and GFX7 without a disassembler that Debian lacks. */
static const Chip chips[] = {
    {"radv:gfx8", false, GFX8, "polaris10"},        {"radv:gfx9", false, GFX9, "vega10"},
    {"radv:gfx10", false, GFX10, "navi10"},         {"radv:gfx10.3", false, GFX10_3, "navi21"},
    {"radv:gfx11", false, GFX11, "navi31"},         {"radv-llvm:gfx6", true, GFX6, "tahiti"},
    {"radv-llvm:gfx7", true, GFX7, "bonaire"},      {"radv-llvm:gfx8", true, GFX8, "polaris10"},
    {"radv-llvm:gfx9", true, GFX9, "vega10"},       {"radv-llvm:gfx10", true, GFX10, "navi10"},
    {"radv-llvm:gfx10.3", true, GFX10_3, "navi21"}, {"radv-llvm:gfx11", true, GFX11, "navi31"},
};

const char *amd_selector(size_t index)
{
    return index < COUNT_OF(chips) ? chips[index].selector : NULL;
}

bool amd_is_selector(const char *selector)
{
    return selector && (strncasecmp(selector, "radv:", strlen("radv:")) == 0 ||
                        strncasecmp(selector, "radv-llvm:", strlen("radv-llvm:")) == 0);
}

const Chip *chip_find(const char *selector, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        if (strcasecmp(chips[i].selector, selector) == 0)
            return &chips[i];
    error_set(error, "there is no target '%.64s'; the AMD targets are", selector);
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        error_set(error, "%s%s %s", error->text, i ? "," : "", chips[i].selector);
    return NULL;
}

/* The user's own flags stay, so that RADV's dumps work, but the selector picks the compiler. */
static const char *debug_flags(Arena *arena, bool llvm)
{
    const char *current = getenv("RADV_DEBUG");
    Text flags = {0};
    text_add(&flags, llvm ? "llvm" : "");
    for (char *rest = arena_strdup(arena, current ? current : ""); rest;) {
        const char *flag = strsep(&rest, ", ");
        if (*flag && strcmp(flag, "llvm") != 0)
            text_printf(&flags, "%s%s", flags.length ? "," : "", flag);
    }
    return text_finish(&flags, arena);
}

/* Returns the value that it had. NULL stands for none. */
static const char *swap_variable(Arena *arena, const char *name, const char *value)
{
    const char *old = getenv(name);
    old = old ? arena_strdup(arena, old) : NULL;
    if (value)
        setenv(name, value, true);
    else
        unsetenv(name);
    return old;
}

/* RADV reads both variables as it starts. They are put back, or they would hide real devices. */
static Target *open_family(const char *family, bool llvm, bool validate, Error *error)
{
    Arena arena = {0};
    const char *old_family = swap_variable(&arena, "RADV_FORCE_FAMILY", family);
    const char *old_flags = swap_variable(&arena, "RADV_DEBUG", debug_flags(&arena, llvm));
    Target *compiler =
        vulkan_open(&(VulkanOptions){.validate = validate, .compile_only = true}, error);
    swap_variable(&arena, "RADV_FORCE_FAMILY", old_family);
    swap_variable(&arena, "RADV_DEBUG", old_flags);
    arena_free(&arena);
    return compiler;
}

/* Mesa 23.3 gave Navi 31 its name, and RADV aborts on a name that it doesn't know. So a chip that
 * every release has is asked for the version first. */
static const char *gfx11_family(const Chip *chip, Error *error)
{
    Target *older = open_family("vega10", false, false, error);
    if (!older)
        return NULL;
    bool named = strverscmp(older->caps.id, "radv-23.3") >= 0;
    older->methods->close(older);
    return named ? chip->family : "gfx1100";
}

Target *chip_open_compiler(const Chip *chip, bool validate, Error *error)
{
    const char *family = chip->generation == GFX11 ? gfx11_family(chip, error) : chip->family;
    Target *compiler = family ? open_family(family, chip->llvm, validate, error) : NULL;
    if (!compiler || (strstr(compiler->caps.id, "-llvm-") != NULL) == chip->llvm)
        return compiler;
    compiler->methods->close(compiler);
    error_set(error, "this RADV was built without LLVM; install one with it (Debian 12: "
                     "mesa-vulkan-drivers)");
    return NULL;
}
