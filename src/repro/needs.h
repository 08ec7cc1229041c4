/* How a C program and an Amber script ask for each feature. */
#pragma once

#include "stimulus/program.h"

typedef struct {
    FeatureSet features;   /* any of these calls for the row */
    const char *operation; /* a VkSubgroupFeatureFlagBits, without its VK_SUBGROUP_FEATURE_ */
    const char *member;    /* to switch on in repro.c, as in "v12->shaderInt8" */
    const char *amber;     /* a DEVICE_FEATURE */
    const char *extension;
    uint32_t struct_type;     /* of the extension's feature struct, whose first member is needed */
    FeatureSet second_member; /* what calls for its second one */
} NeedRow;

extern const NeedRow need_rows[];
extern const size_t need_row_count;

/* What the shader needs, and what its pipeline does. */
FeatureSet pipeline_needs(const Program *program);
