/* The AMD targets on offer, and the environment in which RADV stands for each. */
#pragma once

#include "amdgpu/chip.h"
#include "base/error.h"
#include "target/environment.h"

#define ACO_PREFIX "radv:"
#define LLVM_PREFIX "radv-llvm:"

typedef struct {
    const char *selector; /* first, for selector_find */
    Generation generation;
    bool llvm; /* otherwise ACO */
} RadvTarget;

/* NULL past the last. */
const RadvTarget *radv_target_at(size_t index);
/* Whether it asks for one of these targets, even one that doesn't exist. May be NULL. */
bool is_radv_selector(const char *selector);
/* NULL, with the choices in the message, if there is no such target. */
const RadvTarget *radv_target_find(const char *selector, Error *error);

enum { RADV_SETTING_COUNT = 3 };

/* What a process needs before it creates its Vulkan instance. */
void radv_environment(Arena *arena, const RadvTarget *target,
                      EnvironmentSetting settings[RADV_SETTING_COUNT]);
