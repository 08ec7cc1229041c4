/* Buffer objects: the kernel's GEM calls. Every buffer is a part of one file in memory, which also
 * stands in for the device's node. So the driver opens and maps it with the C library's own calls.
 */
#pragma once

#include "amdgpu/address_space.h"

#include <amdgpu_drm.h>

/* The size of video memory, and again of the system memory that the GPU can reach. */
#define HEAP_BYTES ((uint64_t)8 << 30)

typedef struct {
    uint8_t *bytes; /* NULL while the handle is free */
    uint64_t size, file_offset;
    bool borrowed; /* the program's own memory, outside the file */
} BufferObject;

typedef struct {
    int file;
    uint64_t file_size;
    uint64_t allocated;
    BufferObject *objects; /* a handle is an index plus one */
    size_t count;
    AddressSpace space;
} BufferTable;

/* Each returns 0 or an errno. */
int buffers_create(BufferTable *table, union drm_amdgpu_gem_create *request);
int buffers_borrow(BufferTable *table, struct drm_amdgpu_gem_userptr *request);
int buffers_locate(const BufferTable *table, union drm_amdgpu_gem_mmap *request);
int buffers_bind(BufferTable *table, const struct drm_amdgpu_gem_va *request);
int buffers_close(BufferTable *table, uint32_t handle);

/* NULL if the handle is not in use. */
const BufferObject *buffers_find(const BufferTable *table, uint32_t handle);
/* Closes the file too. */
void buffers_free(BufferTable *table);
