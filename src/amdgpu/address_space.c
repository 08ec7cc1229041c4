#include "amdgpu/address_space.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The index of the first region that ends after the address. */
static size_t first_past(const AddressSpace *space, uint64_t address)
{
    size_t low = 0, high = space->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (space->regions[middle].address + space->regions[middle].size > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void insert(AddressSpace *space, Region region)
{
    size_t at = first_past(space, region.address);
    space->regions = xrealloc(space->regions, space->count + 1, sizeof region);
    memmove(space->regions + at + 1, space->regions + at, (space->count++ - at) * sizeof region);
    space->regions[at] = region;
}

static Region take(AddressSpace *space, size_t at)
{
    Region region = space->regions[at];
    memmove(space->regions + at, space->regions + at + 1, (--space->count - at) * sizeof region);
    return region;
}

void space_unmap(AddressSpace *space, uint64_t address, uint64_t size)
{
    uint64_t start = gpu_address(address), end = start + size;
    for (size_t at; (at = first_past(space, start)) < space->count &&
                    space->regions[at].address < end && size;) {
        Region old = take(space, at);
        if (old.address < start)
            insert(space, (Region){old.address, old.bytes, start - old.address});
        if (old.address + old.size > end)
            insert(space,
                   (Region){end, old.bytes + (end - old.address), old.address + old.size - end});
    }
}

void space_map(AddressSpace *space, Region region)
{
    region.address = gpu_address(region.address);
    space_unmap(space, region.address, region.size);
    if (region.size)
        insert(space, region);
}

void space_forget(AddressSpace *space, const uint8_t *bytes, size_t size)
{
    for (size_t at = space->count; at-- > 0;)
        if ((uintptr_t)space->regions[at].bytes - (uintptr_t)bytes < size)
            take(space, at);
}

void space_free(AddressSpace *space)
{
    free(space->regions);
    *space = (AddressSpace){0};
}

const Region *space_find(const AddressSpace *space, uint64_t address)
{
    address = gpu_address(address);
    size_t at = first_past(space, address);
    return at < space->count && space->regions[at].address <= address ? &space->regions[at] : NULL;
}

uint8_t *space_bytes(const AddressSpace *space, uint64_t address, uint64_t size)
{
    const Region *region = space_find(space, address);
    if (!region)
        return NULL;
    uint64_t offset = gpu_address(address) - region->address;
    return size <= region->size - offset ? region->bytes + offset : NULL;
}
