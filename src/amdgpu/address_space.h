/* The GPU's virtual addresses, and the host memory behind them. */
#pragma once

#include "base/common.h"

typedef struct {
    uint64_t address;
    uint8_t *bytes;
    size_t size;
} Region;

/* `AddressSpace space = {0}` is empty. */
typedef struct {
    Region *regions; /* in rising order, and never overlapping */
    size_t count;
} AddressSpace;

/* Addresses have 48 bits. Drivers fill the rest with the sign, or with other fields. */
static inline uint64_t gpu_address(uint64_t bits)
{
    return bits & (((uint64_t)1 << 48) - 1);
}

/* Replaces whatever was mapped there. */
void space_map(AddressSpace *space, Region region);
void space_unmap(AddressSpace *space, uint64_t address, uint64_t size);
/* Removes every mapping of this host memory. */
void space_forget(AddressSpace *space, const uint8_t *bytes, size_t size);
void space_free(AddressSpace *space);

/* NULL if nothing is mapped there. */
const Region *space_find(const AddressSpace *space, uint64_t address);
/* NULL unless one region holds all of the bytes. */
uint8_t *space_bytes(const AddressSpace *space, uint64_t address, uint64_t size);
