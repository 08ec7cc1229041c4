#include "amdgpu/kernel/syncobjs.h"

#include "amdgpu/kernel/user_pointer.h"
#include "base/memory.h"
#include "base/os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

void syncobjs_init(SyncobjTable *table, pthread_mutex_t *lock)
{
    *table = (SyncobjTable){.lock = lock, .changed = PTHREAD_COND_INITIALIZER};
}

void syncobjs_free(SyncobjTable *table)
{
    free(table->objects);
    pthread_cond_destroy(&table->changed);
}

static Syncobj *find(const SyncobjTable *table, uint32_t handle)
{
    bool exists = handle && handle <= table->count && table->objects[handle - 1].exists;
    return exists ? &table->objects[handle - 1] : NULL;
}

static int create(SyncobjTable *table, struct drm_syncobj_create *request)
{
    size_t at = 0;
    while (at < table->count && table->objects[at].exists)
        at++;
    if (at == table->count)
        table->objects = xrealloc(table->objects, ++table->count, sizeof *table->objects);
    table->objects[at] = (Syncobj){true, request->flags & DRM_SYNCOBJ_CREATE_SIGNALED};
    request->handle = (uint32_t)at + 1;
    return 0;
}

static int replace(SyncobjTable *table, uint32_t handle, Syncobj state)
{
    Syncobj *object = find(table, handle);
    if (!object)
        return ENOENT;
    *object = state;
    pthread_cond_broadcast(&table->changed);
    return 0;
}

int syncobj_signal(SyncobjTable *table, uint32_t handle, uint64_t point)
{
    const Syncobj *object = find(table, handle);
    return replace(table, handle, (Syncobj){true, true, object ? MAX(object->point, point) : 0});
}

/* The binary calls and the timeline calls differ only in having points. */
typedef struct {
    const uint32_t *handles;
    uint64_t *points; /* may be NULL */
    uint32_t count;
} SyncobjList;

static SyncobjList list_of(uint64_t handles, uint64_t points, uint32_t count)
{
    return (SyncobjList){user_pointer(handles), user_pointer(points), count};
}

static uint64_t point_of(SyncobjList list, uint32_t index)
{
    return list.points ? list.points[index] : 0;
}

static int count_reached(const SyncobjTable *table, SyncobjList list, uint32_t *reached,
                         uint32_t *first)
{
    *reached = 0;
    for (uint32_t i = list.count; i-- > 0;) {
        const Syncobj *object = find(table, list.handles[i]);
        if (!object)
            return ENOENT;
        if (object->signalled && object->point >= point_of(list, i)) {
            ++*reached;
            *first = i;
        }
    }
    return 0;
}

/* Another thread may yet submit or signal. The deadline is in monotonic nanoseconds. */
static int await(SyncobjTable *table, SyncobjList list, uint32_t flags, int64_t deadline,
                 uint32_t *first)
{
    enum { BILLION = 1000000000 };
    const struct timespec until = {MAX(deadline, 0) / BILLION, MAX(deadline, 0) % BILLION};
    uint32_t needed = flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_ALL ? list.count : 1, reached;
    for (;;) {
        int failure = count_reached(table, list, &reached, first);
        if (failure || reached >= needed)
            return failure;
        if (!(flags &
              (DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT | DRM_SYNCOBJ_WAIT_FLAGS_WAIT_AVAILABLE)))
            return EINVAL;
        if (pthread_cond_clockwait(&table->changed, table->lock, CLOCK_MONOTONIC, &until) != 0)
            return ETIME;
    }
}

static int await_binary(SyncobjTable *table, struct drm_syncobj_wait *request)
{
    return await(table, list_of(request->handles, 0, request->count_handles), request->flags,
                 request->timeout_nsec, &request->first_signaled);
}

static int await_points(SyncobjTable *table, struct drm_syncobj_timeline_wait *request)
{
    return await(table, list_of(request->handles, request->points, request->count_handles),
                 request->flags, request->timeout_nsec, &request->first_signaled);
}

static int signal_all(SyncobjTable *table, SyncobjList list)
{
    int failure = 0;
    for (uint32_t i = 0; i < list.count && !failure; i++)
        failure = syncobj_signal(table, list.handles[i], point_of(list, i));
    return failure;
}

static int reset_all(SyncobjTable *table, SyncobjList list)
{
    int failure = 0;
    for (uint32_t i = 0; i < list.count && !failure; i++)
        failure = replace(table, list.handles[i], (Syncobj){.exists = true});
    return failure;
}

static int read_points(const SyncobjTable *table, SyncobjList list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const Syncobj *object = find(table, list.handles[i]);
        if (!object)
            return ENOENT;
        list.points[i] = object->point;
    }
    return 0;
}

/* Linux's drm_syncobj_find_fence, which gives up after 5 seconds. */
int syncobj_await(SyncobjTable *table, uint32_t handle, uint64_t point, uint32_t flags)
{
    int64_t deadline = (int64_t)((clock_seconds() + 5) * 1e9);
    return await(table, (SyncobjList){&handle, &point, 1}, flags, deadline, &(uint32_t){0});
}

static int transfer(SyncobjTable *table, const struct drm_syncobj_transfer *request)
{
    int failure = syncobj_await(table, request->src_handle, request->src_point, request->flags);
    return failure ? failure : syncobj_signal(table, request->dst_handle, request->dst_point);
}

/* RADV passes an empty submission's fences on through sync files. Sharing an object itself with
 * another process is refused. */
static int export_sync_file(const SyncobjTable *table, struct drm_syncobj_handle *request,
                            int device_file)
{
    const Syncobj *object = find(table, request->handle);
    if (request->flags != DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_EXPORT_SYNC_FILE || !object ||
        !object->signalled)
        return EINVAL;
    request->fd = fcntl(device_file, F_DUPFD_CLOEXEC, 0);
    return request->fd < 0 ? errno : 0;
}

static int import_sync_file(SyncobjTable *table, const struct drm_syncobj_handle *request)
{
    return request->flags == DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE
               ? syncobj_signal(table, request->handle, 0)
               : EINVAL;
}

int syncobjs_call(SyncobjTable *table, unsigned number, void *request, int device_file)
{
    const struct drm_syncobj_array *binary = request;
    const struct drm_syncobj_timeline_array *timed = request;
    switch (number) {
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE):
        return create(table, request);
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_DESTROY):
        return replace(table, ((struct drm_syncobj_destroy *)request)->handle, (Syncobj){0});
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD):
        return export_sync_file(table, request, device_file);
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE):
        return import_sync_file(table, request);
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_WAIT):
        return await_binary(table, request);
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT):
        return await_points(table, request);
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_RESET):
        return reset_all(table, list_of(binary->handles, 0, binary->count_handles));
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_SIGNAL):
        return signal_all(table, list_of(binary->handles, 0, binary->count_handles));
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL):
        return signal_all(table, list_of(timed->handles, timed->points, timed->count_handles));
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_QUERY):
        return read_points(table, list_of(timed->handles, timed->points, timed->count_handles));
    case _IOC_NR(DRM_IOCTL_SYNCOBJ_TRANSFER):
        return transfer(table, request);
    default:
        return EINVAL;
    }
}
