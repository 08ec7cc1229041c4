/* A compiler without hardware: the ordinary Vulkan target, compile-only, on Mesa's no-op shim. */
#pragma once

#include "target/shim/targets.h"
#include "target/target.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} ShimPath;

/* A shim keeps its chip for good, so a process can open only one of these. `shim` gets the file
 * that was loaded. The message doesn't name the target. */
Target *shimmed_open(const ShimTarget *wanted, bool validate, ShimPath *shim, Error *error);
