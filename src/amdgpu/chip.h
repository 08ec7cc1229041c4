/* The GPUs that can be emulated. */
#pragma once

#include "base/common.h"

typedef enum { GFX6, GFX7, GFX8, GFX9, GFX10, GFX10_3, GFX11, GFX11_5, GFX12 } Generation;
#define NEWEST_GENERATION GFX12

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows read best in this order
typedef struct {
    const char *name; /* "gfx10.3" */
    Generation generation;
    const char *processor; /* LLVM's name for it */
    unsigned least_llvm;   /* the oldest version that wavects reads its code with */
    unsigned vgpr_granule; /* a wave64's VGPRs come in such blocks; a wave32's in twice that */

    /* What the kernel says of it. RADV tells chips apart by the first three. */
    uint32_t family, external_revision;
    uint32_t ip_version; /* of the graphics block: major, minor and revision, a byte each */
    uint32_t shader_engines, arrays_per_engine, units_per_array, render_backends;
    uint32_t address_config; /* the register GB_ADDR_CONFIG */
    bool integrated;
} Chip;

/* The emulated clock stands still. It isn't 0 or all ones, which drivers take for "not yet". */
enum { GPU_CLOCK = 1 };

/* Indexed by generation. */
extern const Chip chips[NEWEST_GENERATION + 1];

/* NULL if there is none of that name, in either letter case. */
const Chip *chip_find(const char *name);
