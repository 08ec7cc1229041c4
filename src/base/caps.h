/* What a device is and what it can do, as plain data that can cross a pipe. */
#pragma once

#include "base/feature.h"

typedef struct {
    char selector[64];     /* a --device value that picks it again: "0", "radv:gfx9" */
    char name[256];        /* "llvmpipe (LLVM 15.0.6, 256 bits)" */
    char driver[256];      /* "llvmpipe" */
    char driver_info[256]; /* "Mesa 22.3.6 (LLVM 15.0.6)" */
    /* The exact driver or compiler version, in [a-z0-9.-]. Known bugs are recorded by it:
     * "lavapipe-22.3.6", "radv-llvm-22.3.6-gfx9". */
    char id[96];
    unsigned api_major, api_minor, api_patch; /* usable version: the lower of loader and device */
    uint32_t vendor_id;
    bool gpu;          /* real hardware */
    bool emulated;     /* machine code runs in the interpreter */
    bool compile_only; /* pipelines are created, and nothing is dispatched */
    /* It has VK_KHR_pipeline_executable_properties. Results files don't say. */
    bool describes_code;

    FeatureSet features;
    unsigned default_size;       /* subgroupSize */
    unsigned min_size, max_size; /* both default_size without size control */
    unsigned max_invocations;    /* in a workgroup */
    unsigned max_local_size[3];
    unsigned max_subgroups; /* in a workgroup whose subgroup size is required */
    unsigned max_shared_bytes;
    uint32_t max_buffer_bytes;
} DeviceCaps;

static inline bool device_has(const DeviceCaps *caps, FeatureSet features)
{
    return (caps->features & features) == features;
}

static inline bool runs_emulated(const DeviceCaps *caps)
{
    return caps->emulated && !caps->compile_only;
}

/* Whether these are the same driver on the same kind of device. */
bool same_device(const DeviceCaps *a, const DeviceCaps *b);

/* The selector and the id of the CPU oracle, when it stands in for a device. */
#define ORACLE_DEVICE "oracle"
bool is_oracle_device(const DeviceCaps *caps);
