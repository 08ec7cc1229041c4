/* How a piece of the GPU's work ended. All but GPU_OK come with a message. */
#pragma once

#include "base/error.h"

/* From the mildest up. After the two kinds of hazard, memory holds what the code would have given
 * had it waited. */
typedef enum {
    GPU_OK,
    GPU_DOUBTFUL_HAZARD, /* an output depends on a rule that the sources don't settle */
    GPU_HAZARD,          /* an output depends on a value that the hardware would not deliver */
    GPU_ILLEGAL,         /* an instruction that the ISA forbids */
    GPU_HUNG,            /* a wave outran the step bound */
    GPU_UNABLE,          /* something that the emulator doesn't know, or an unmapped address */
} GpuOutcome;

static inline bool work_was_finished(GpuOutcome outcome)
{
    return outcome <= GPU_HAZARD;
}
