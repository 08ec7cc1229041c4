/* Buffer descriptors, through which shaders reach their bindings. */
#pragma once

#include "amdgpu/emulator/wave.h"

#define UNMAPPED "nothing is mapped at the address"

typedef struct {
    const Region *region; /* NULL if its address is unmapped */
    uint8_t *bytes;
    uint64_t size;   /* past this, loads give 0 and stores are dropped */
    uint64_t mapped; /* how much of that has memory behind it */
} DescribedBuffer;

/* ISA, "Buffer Resource": 48 bits of address, then the stride and swizzling, then the size. */
static inline DescribedBuffer read_descriptor(const Wave *wave, unsigned sgpr)
{
    uint64_t address = gpu_address(wave_pair(wave, sgpr));
    DescribedBuffer buffer = {space_find(wave->space, address), .size = wave->sgprs[sgpr + 2]};
    if (buffer.region) {
        uint64_t start = address - buffer.region->address;
        buffer.bytes = buffer.region->bytes + start;
        buffer.mapped = MIN(buffer.size, buffer.region->size - start);
    }
    return buffer;
}

static inline bool reaches_unmapped(const DescribedBuffer *buffer, uint64_t offset, unsigned bytes)
{
    return offset < buffer->size && MIN(offset + bytes, buffer->size) > buffer->mapped;
}
