/* Finds the part of a buffer that a name stands for. */
#pragma once

#include "base/error.h"
#include "ir/shader_case.h"
#include "oracle/machine/interface.h"

typedef struct {
    const char *name;
    const ShaderBuffer *declared; /* NULL for push constants, or if only an address leads to it */
    const ShaderType *type;
    uint8_t *bytes;
    size_t size;
} FilledBuffer;

typedef struct {
    FilledBuffer *buffer;
    size_t offset;
    const ShaderType *type;
    size_t size;  /* 0 if it ends with an unsized array, and so with the buffer */
    bool indexed; /* it starts at an element that the name gave, as in "v[16]" */
} BufferRegion;

BufferRegion whole_region(FilledBuffer *buffer);
/* By a binding, a buffer's name or a member's. The message lists the names that there are. */
bool region_find(Arena *arena, FilledBuffer *buffers, size_t count, const ShaderInput *input,
                 BufferRegion *region, Error *error);
/* Its bytes, once its buffer has a size. */
size_t region_extent(const BufferRegion *region);
/* The size of its buffer when its unsized array has this many elements. */
uint64_t region_end_with(const BufferRegion *region, uint64_t elements);
/* The elements that this many scalars take. */
uint64_t region_elements_for(const BufferRegion *region, uint64_t scalars);

const ShaderType *unsized_array_of(Arena *arena, Scalar scalar);
