/* What a case asks of a device, and how it runs there. */
#pragma once

#include "base/memory.h"
#include "ir/case.h"

/* How a pipeline's subgroups and workgroups are set up. */
typedef struct {
    unsigned lanes;      /* the most that a subgroup can have; a trial has this many */
    unsigned least_size; /* below `lanes` only when the size may vary */
    unsigned required_size;
    bool varying, full; /* the pipeline's flags */
    unsigned local_size[3];
} Geometry;

/* False if the device has no workgroup of the case's shape. */
bool case_geometry(const Case *subject, const DeviceCaps *caps, unsigned size, Geometry *geometry);

/* For want of the device's extension. shader/lowering.h lowers what a compiler lacks. */
bool step_is_lowered(const Step *step, const DeviceCaps *caps);
const Spelling *step_spelling(const Step *step, const DeviceCaps *caps);
FeatureSet case_needs(const Case *subject, const DeviceCaps *caps);
bool floats_are_preserved(const Setting *setting, Scalar scalar, const DeviceCaps *caps);

/* Why the case can't run at this size on the device, or NULL. */
const char *case_unsupported(Arena *arena, const Case *subject, const DeviceCaps *caps,
                             unsigned size);

/* A device with every feature and one subgroup size, for showing a shader without a driver. */
DeviceCaps ideal_device(unsigned size);
