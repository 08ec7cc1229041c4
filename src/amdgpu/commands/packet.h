/* One PM4 packet, and what the functions that carry packets out have in common. */
#pragma once

#include "amdgpu/commands/processor.h"

typedef struct {
    CommandProcessor *processor;
    const char *name;
    const uint32_t *words; /* those after the header */
    size_t count;
    size_t words_to_skip; /* of the packets that follow */
} Packet;

static inline uint64_t packet_address(const Packet *packet, size_t at)
{
    return gpu_address((uint64_t)packet->words[at + 1] << 32 | packet->words[at]);
}

/* Ends the submission as GPU_UNABLE. */
void packet_fail(const Packet *packet, const char *format, ...) PRINTF_LIKE(2, 3);
/* NULL, and a failure, unless all of the bytes are mapped. */
uint8_t *packet_memory(const Packet *packet, uint64_t address, uint64_t size);
/* Counts from SH_REGISTER_BASE. */
void packet_set_register(const Packet *packet, uint32_t index, uint32_t value);
