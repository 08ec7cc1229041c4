/* Brings what a worker's target did with one pipeline back to the calling process. */
#pragma once

#include "repro/dispatch.h"

enum { CAPTURED_BUFFER_BYTES = 64 << 20, CAPTURED_CODE_BYTES = 4 << 20 };

/* It lives in memory that workers share. */
typedef struct {
    /* Which dispatch to keep. With no workgroups it keeps none. */
    unsigned workgroups, chunk, required_size;
    size_t buffer_count, starts[MAX_BINDINGS + 1];
    unsigned dropped_line; /* of an emulated target's machine code, counted from 1; or 0 */

    char code[CAPTURED_CODE_BYTES]; /* from an emulated target */
    uint8_t bytes[CAPTURED_BUFFER_BYTES];
} Capture;

/* Before the engine is opened. */
Capture *capture_open(Error *error);
void capture_close(Capture *capture);
/* For EngineOptions.wrap_target, with the capture as its context. */
Target *capture_wrap(void *capture, Target *target);
/* `chunk` counts the pipeline's dispatches. */
bool capture_aim(Capture *capture, const ReproDispatch *dispatch, unsigned chunk, Error *error);
/* Sets the `after` of the dispatch's buffers. */
void capture_take(const Capture *capture, Arena *arena, ReproDispatch *dispatch);
