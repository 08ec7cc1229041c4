#include "amdgpu/kernel/gpu.h"

#include "amdgpu/commands/command_buffer.h"
#include "amdgpu/kernel/buffers.h"
#include "amdgpu/kernel/queries.h"
#include "amdgpu/kernel/syncobjs.h"
#include "amdgpu/kernel/user_pointer.h"

#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <linux/sync_file.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

struct Gpu {
    GpuOptions options;
    char node[32];
    struct stat identity;
    pthread_mutex_t lock;
    BufferTable buffers;
    SyncobjTable syncobjs;
    CommandProcessor processor;
    uint32_t contexts;
    uint64_t submissions;
};

Gpu *gpu_create(const GpuOptions *options, Error *error)
{
    Gpu *gpu = xcalloc(1, sizeof *gpu);
    *gpu = (Gpu){.options = *options, .lock = PTHREAD_MUTEX_INITIALIZER};
    gpu->buffers.file = memfd_create("wavects-gpu", MFD_CLOEXEC);
    syncobjs_init(&gpu->syncobjs, &gpu->lock);
    gpu->processor.space = &gpu->buffers.space;
    gpu->processor.chip = gpu->processor.shaders.disassembler.chip = options->chip;
    gpu->processor.max_steps = options->max_steps;
    snprintf(gpu->node, sizeof gpu->node, "/proc/self/fd/%d", gpu->buffers.file);
    if (gpu->buffers.file >= 0 && stat(gpu->node, &gpu->identity) == 0)
        return gpu;
    error_set(error, "can't create the emulated GPU's memory (is /proc mounted?): %s",
              strerror(errno));
    gpu_destroy(gpu);
    return NULL;
}

void gpu_destroy(Gpu *gpu)
{
    shader_cache_free(&gpu->processor.shaders);
    syncobjs_free(&gpu->syncobjs);
    buffers_free(&gpu->buffers);
    free(gpu);
}

const char *gpu_node(const Gpu *gpu)
{
    return gpu->node;
}

bool gpu_owns_file(const Gpu *gpu, int file)
{
    struct stat other;
    return fstat(file, &other) == 0 && other.st_dev == gpu->identity.st_dev &&
           other.st_ino == gpu->identity.st_ino;
}

void gpu_set_code_source(Gpu *gpu, CodeSource source)
{
    pthread_mutex_lock(&gpu->lock);
    shader_cache_set_source(&gpu->processor.shaders, source);
    pthread_mutex_unlock(&gpu->lock);
}

static void run_command_buffers(Gpu *gpu, const uint64_t *chunks, uint32_t count)
{
    gpu->processor.outcome = GPU_OK;
    gpu->processor.trouble.text[0] = '\0';
    gpu->processor.predicate_fails = false;
    for (uint32_t i = 0; i < count; i++) {
        const struct drm_amdgpu_cs_chunk *chunk = user_pointer(chunks[i]);
        const struct drm_amdgpu_cs_chunk_ib *buffer = user_pointer(chunk->chunk_data);
        if (chunk->chunk_id == AMDGPU_CHUNK_ID_IB)
            run_command_buffer(&gpu->processor, buffer->va_start, buffer->ib_bytes / 4);
    }
    gpu->options.on_outcome(gpu->options.context, gpu->processor.outcome,
                            gpu->processor.trouble.text);
}

/* The calling thread may flush denormals, round upwards or write a comma in its numbers, and the
 * interpreter counts on C's defaults. */
static void run_with_defaults(Gpu *gpu, const uint64_t *chunks, uint32_t count)
{
    fenv_t floats;
    fegetenv(&floats);
    fesetenv(FE_DFL_ENV);
    locale_t own = uselocale(newlocale(LC_ALL_MASK, "C", NULL));
    run_command_buffers(gpu, chunks, count);
    freelocale(uselocale(own));
    fesetenv(&floats);
}

/* The user fence is a word in one of the driver's buffers, which takes the submission's number. */
static void write_user_fence(Gpu *gpu, const struct drm_amdgpu_cs_chunk_fence *fence)
{
    const BufferObject *object = buffers_find(&gpu->buffers, fence->handle);
    if (object && fence->offset + sizeof gpu->submissions <= object->size)
        memcpy(object->bytes + fence->offset, &gpu->submissions, sizeof gpu->submissions);
}

static void signal_completion(Gpu *gpu, const struct drm_amdgpu_cs_chunk *chunk)
{
    const void *data = user_pointer(chunk->chunk_data);
    const struct drm_amdgpu_cs_chunk_sem *binary = data;
    const struct drm_amdgpu_cs_chunk_syncobj *timed = data;
    size_t bytes = (size_t)chunk->length_dw * 4;
    if (chunk->chunk_id == AMDGPU_CHUNK_ID_FENCE)
        write_user_fence(gpu, data);
    if (chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_OUT)
        for (size_t i = 0; i < bytes / sizeof *binary; i++)
            syncobj_signal(&gpu->syncobjs, binary[i].handle, 0);
    if (chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_SIGNAL)
        for (size_t i = 0; i < bytes / sizeof *timed; i++)
            syncobj_signal(&gpu->syncobjs, timed[i].handle, timed[i].point);
}

static int await_dependencies(Gpu *gpu, const struct drm_amdgpu_cs_chunk *chunk)
{
    const struct drm_amdgpu_cs_chunk_sem *binary = user_pointer(chunk->chunk_data);
    const struct drm_amdgpu_cs_chunk_syncobj *timed = user_pointer(chunk->chunk_data);
    size_t bytes = (size_t)chunk->length_dw * 4;
    int failure = 0;
    if (chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_IN)
        for (size_t i = 0; i < bytes / sizeof *binary && !failure; i++)
            failure = syncobj_await(&gpu->syncobjs, binary[i].handle, 0, 0);
    if (chunk->chunk_id == AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_WAIT)
        for (size_t i = 0; i < bytes / sizeof *timed && !failure; i++)
            failure =
                syncobj_await(&gpu->syncobjs, timed[i].handle, timed[i].point, timed[i].flags);
    return failure;
}

/* The work has ended by the time that this returns. */
static int submit(Gpu *gpu, union drm_amdgpu_cs *request)
{
    const uint64_t *chunks = user_pointer(request->in.chunks);
    for (uint32_t i = 0; i < request->in.num_chunks; i++) {
        int failure = await_dependencies(gpu, user_pointer(chunks[i]));
        if (failure)
            return failure;
    }
    run_with_defaults(gpu, chunks, request->in.num_chunks);
    gpu->submissions++;
    for (uint32_t i = 0; i < request->in.num_chunks; i++)
        signal_completion(gpu, user_pointer(chunks[i]));
    request->out.handle = gpu->submissions;
    return 0;
}

/* Contexts share everything, and are never reset. */
static int manage_context(Gpu *gpu, union drm_amdgpu_ctx *request)
{
    bool allocates = request->in.op == AMDGPU_CTX_OP_ALLOC_CTX;
    memset(request, 0, sizeof *request);
    if (allocates)
        request->out.alloc.ctx_id = ++gpu->contexts;
    return 0;
}

/* By number alone, since a command's code holds the size of its struct, which grows over time. */
static int answer(Gpu *gpu, unsigned number, void *request)
{
    switch (number) {
    case _IOC_NR(DRM_IOCTL_VERSION):
        return query_version(request);
    case _IOC_NR(DRM_IOCTL_GET_CAP):
        return query_capability(request);
    case _IOC_NR(DRM_IOCTL_AMDGPU_INFO):
        return query_chip(gpu->options.chip, request);
    case _IOC_NR(DRM_IOCTL_AMDGPU_GEM_CREATE):
        return buffers_create(&gpu->buffers, request);
    case _IOC_NR(DRM_IOCTL_AMDGPU_GEM_USERPTR):
        return buffers_borrow(&gpu->buffers, request);
    case _IOC_NR(DRM_IOCTL_AMDGPU_GEM_MMAP):
        return buffers_locate(&gpu->buffers, request);
    case _IOC_NR(DRM_IOCTL_AMDGPU_GEM_VA):
        return buffers_bind(&gpu->buffers, request);
    case _IOC_NR(DRM_IOCTL_GEM_CLOSE):
        return buffers_close(&gpu->buffers, ((struct drm_gem_close *)request)->handle);
    case _IOC_NR(DRM_IOCTL_AMDGPU_CTX):
        return manage_context(gpu, request);
    case _IOC_NR(DRM_IOCTL_AMDGPU_CS):
        return submit(gpu, request);
    case _IOC_NR(DRM_IOCTL_AMDGPU_WAIT_CS):
        ((union drm_amdgpu_wait_cs *)request)->out.status = 0; /* not busy */
        return 0;
    case _IOC_NR(DRM_IOCTL_AMDGPU_GEM_WAIT_IDLE):
        ((union drm_amdgpu_gem_wait_idle *)request)->out.status = 0;
        return 0;
    case _IOC_NR(DRM_IOCTL_GET_CLIENT):
    case _IOC_NR(DRM_IOCTL_AMDGPU_VM):
        return 0;
    default:
        return syncobjs_call(&gpu->syncobjs, number, request, gpu->buffers.file);
    }
}

/* Sync files are copies of the device's, and all are signalled. */
static int merge_sync_files(const Gpu *gpu, struct sync_merge_data *request)
{
    request->fence = fcntl(gpu->buffers.file, F_DUPFD_CLOEXEC, 0);
    return request->fence < 0 ? errno : 0;
}

int gpu_ioctl(Gpu *gpu, unsigned long command, void *request)
{
    if ((uint32_t)command == SYNC_IOC_MERGE)
        return merge_sync_files(gpu, request);
    if (_IOC_TYPE(command) != DRM_IOCTL_BASE)
        return ENOTTY;
    pthread_mutex_lock(&gpu->lock);
    int failure = answer(gpu, _IOC_NR(command), request);
    pthread_mutex_unlock(&gpu->lock);
    return failure;
}
