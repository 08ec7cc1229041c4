/* The variables that make a driver stand for a target. */
#pragma once

#include "base/memory.h"

typedef struct {
    const char *name, *value; /* a NULL value removes it */
} EnvironmentSetting;

/* Has the Vulkan loader skip the drivers whose manifests don't match one of the globs. */
EnvironmentSetting driver_filter(const char *globs);
/* Puts the settings into effect, and replaces each with the one that undoes it. */
void swap_environment(Arena *arena, EnvironmentSetting *settings, size_t count);
