/* The one dispatch that a reproducer makes, and what it then checks. */
#pragma once

#include "oracle/expected_output.h"
#include "target/target.h"

typedef struct {
    const char *name;
    BufferBinding binding;
    const void *bytes; /* before the dispatch */
    size_t size;
    const uint8_t *after; /* on the faulty driver; NULL unless the failure is one of wrong values */
} ReproBuffer;

typedef struct {
    ExpectedOutput expected;
    size_t buffer;
    const char *label; /* its place, or its lane's input */
    uint32_t identity; /* what its lane recorded */
    bool hexadecimal;
} ReproCheck;

typedef struct {
    PipelineSpec spec;
    FeatureSet needs;
    Workgroups workgroups;
    ReproBuffer *buffers;
    size_t buffer_count;
    const void *push; /* PUSH_BYTES long, or NULL */
    ReproCheck *checks;
    size_t check_count;
    unsigned sizes;           /* the subgroup sizes at which the checks hold, ORed together */
    size_t group_invocations; /* 0 if lanes are taken to be invocations in order */
} ReproDispatch;
