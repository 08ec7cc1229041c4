/* The compilers that are on offer without hardware: Mesa's drivers, each on its no-op DRM shim. */
#pragma once

#include "base/error.h"
#include "target/environment.h"

typedef struct {
    const char *title; /* "NVK" */
    const char *name;  /* how its selectors and ids start: "nvk" */
    /* Mesa's word for the hardware, which names the driver's files and the shim's: "nouveau". */
    const char *hardware;
    const char *chip_variable;  /* from which the shim takes its chip; NULL if it has just one */
    const char *rival_variable; /* optional: one that would override that */
} ShimDriver;

typedef struct {
    const char *selector; /* first, for selector_find */
    const ShimDriver *driver;
    const char *chip;       /* how its id ends */
    const char *chip_value; /* as the shim spells it */
} ShimTarget;

/* NULL past the last. A driver's targets are neighbours. */
const ShimTarget *shim_target_at(size_t index);
/* Whether it asks for one of these targets, even one that doesn't exist. May be NULL. */
bool is_shim_selector(const char *selector);
/* NULL, with the choices in the message, if there is no such target. */
const ShimTarget *shim_target_find(const char *selector, Error *error);
/* The dash before the chip in the id of one of these targets, or of RADV's. NULL in any other. */
const char *chip_in_id(const char *id);

const char *shim_file_name(Arena *arena, const ShimDriver *driver);

enum { MOST_SHIM_SETTINGS = 3 };

/* What a process needs, besides the shim, before it creates its instance. Returns their number. */
size_t shim_environment(Arena *arena, const ShimTarget *target,
                        EnvironmentSetting settings[MOST_SHIM_SETTINGS]);
