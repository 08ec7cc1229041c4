/* The part of templates/repro.c.in that says what is dispatched. */
#pragma once

#include "shader/template.h"
#include "target/target.h"

typedef struct {
    BufferBinding binding;
    const void *bytes; /* before the dispatch */
    size_t size;
} CBuffer;

typedef struct {
    const DeviceCaps *device;
    const char *source;
    PipelineSpec spec;
    FeatureSet needs;
    const CBuffer *buffers;
    size_t buffer_count;
    const void *push; /* PUSH_BYTES long */
    Workgroups workgroups;
    unsigned timeout;
} CDispatch;

void set_c_dispatch(Arena *arena, const CDispatch *dispatch, TemplateNames *names);
void add_c_string(Text *text, const char *string);
void add_c_double(Text *text, double value);
