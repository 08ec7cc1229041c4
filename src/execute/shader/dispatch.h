/* One dispatch of a shader case on a device, with the record that the oracle needs. */
#pragma once

#include "execute/executor.h"
#include "execute/shader/prepare.h"

typedef struct {
    bool subgroup_operations; /* are recorded too */
    uint64_t results;         /* that one invocation is expected to record, at most */
} RecordWish;

typedef struct {
    /* The device's own memory, which is valid until its next dispatch. */
    const void *after[MOST_SHADER_BUFFERS];
    uint64_t addresses[MOST_SHADER_BUFFERS];
    const MachineRecording *recording; /* NULL if there was nothing to record */
    bool garbled;                      /* the record holds what its code never writes */
} DeviceOutput;

/* Dispatches again with more room if a log overflows. A record past the limit is TARGET_UNABLE. */
TargetResult dispatch_shader(const Executor *executor, Arena *arena, const PreparedShader *prepared,
                             const Geometry *geometry, RecordWish wish, DeviceOutput *output,
                             Error *error);
