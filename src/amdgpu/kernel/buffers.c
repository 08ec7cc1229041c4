#include "amdgpu/kernel/buffers.h"

#include "amdgpu/kernel/user_pointer.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

const BufferObject *buffers_find(const BufferTable *table, uint32_t handle)
{
    bool in_use = handle && handle <= table->count && table->objects[handle - 1].bytes;
    return in_use ? &table->objects[handle - 1] : NULL;
}

static uint32_t add_object(BufferTable *table, BufferObject object)
{
    size_t at = 0;
    while (at < table->count && table->objects[at].bytes)
        at++;
    if (at == table->count)
        table->objects = xrealloc(table->objects, ++table->count, sizeof object);
    table->objects[at] = object;
    return (uint32_t)at + 1;
}

/* No part of the file is used twice. Only the pages that were touched take up memory. */
int buffers_create(BufferTable *table, union drm_amdgpu_gem_create *request)
{
    if (request->in.bo_size > HEAP_BYTES || table->allocated + request->in.bo_size > 2 * HEAP_BYTES)
        return ENOMEM;
    BufferObject object = {
        .size = round_up(MAX(request->in.bo_size, 1), (size_t)getpagesize()),
        .file_offset = table->file_size,
    };
    if (ftruncate(table->file, (off_t)(object.file_offset + object.size)) != 0)
        return ENOMEM;
    object.bytes = mmap(NULL, object.size, PROT_READ | PROT_WRITE, MAP_SHARED, table->file,
                        (off_t)object.file_offset);
    if (object.bytes == MAP_FAILED)
        return ENOMEM;
    table->file_size += object.size;
    table->allocated += object.size;
    request->out = (struct drm_amdgpu_gem_create_out){.handle = add_object(table, object)};
    return 0;
}

int buffers_borrow(BufferTable *table, struct drm_amdgpu_gem_userptr *request)
{
    request->handle =
        add_object(table, (BufferObject){user_pointer(request->addr), request->size, 0, true});
    return 0;
}

int buffers_locate(const BufferTable *table, union drm_amdgpu_gem_mmap *request)
{
    const BufferObject *object = buffers_find(table, request->in.handle);
    if (!object || object->borrowed)
        return ENOENT;
    request->out.addr_ptr = object->file_offset;
    return 0;
}

int buffers_bind(BufferTable *table, const struct drm_amdgpu_gem_va *request)
{
    /* The holes of a sparse buffer stay unmapped, so that an access to one is reported. */
    if (request->operation == AMDGPU_VA_OP_UNMAP || request->operation == AMDGPU_VA_OP_CLEAR ||
        request->flags & AMDGPU_VM_PAGE_PRT) {
        space_unmap(&table->space, request->va_address, request->map_size);
        return 0;
    }
    const BufferObject *object = buffers_find(table, request->handle);
    if (!object || request->offset_in_bo > object->size)
        return EINVAL;
    /* A mapping may be longer than its buffer. */
    space_unmap(&table->space, request->va_address, request->map_size);
    space_map(&table->space,
              (Region){request->va_address, object->bytes + request->offset_in_bo,
                       MIN(request->map_size, object->size - request->offset_in_bo)});
    return 0;
}

int buffers_close(BufferTable *table, uint32_t handle)
{
    const BufferObject *object = buffers_find(table, handle);
    if (!object)
        return EINVAL;
    space_forget(&table->space, object->bytes, object->size);
    if (!object->borrowed) {
        munmap(object->bytes, object->size);
        fallocate(table->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                  (off_t)object->file_offset, (off_t)object->size);
        table->allocated -= object->size;
    }
    table->objects[handle - 1].bytes = NULL;
    return 0;
}

void buffers_free(BufferTable *table)
{
    for (uint32_t handle = 1; handle <= table->count; handle++)
        buffers_close(table, handle);
    space_free(&table->space);
    free(table->objects);
    close(table->file);
}
