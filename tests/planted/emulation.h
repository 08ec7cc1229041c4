/* Rotation and partitions in terms of shuffles, so that their faults can be planted on a device
 * that lacks them. */
#pragma once

#include "target/target.h"

/* The features that the device lacks, and can be given. */
FeatureSet emulated_features(const DeviceCaps *caps);
/* Whether the module used any of them. */
bool emulate(Arena *arena, const DeviceCaps *caps, PipelineSpec *pipeline);
