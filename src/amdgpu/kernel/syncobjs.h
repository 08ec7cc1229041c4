/* The kernel's sync objects, on which Vulkan's fences and semaphores are built. A submission has
 * finished by the time that its call returns, so a fence is signalled as soon as it exists. */
#pragma once

#include "base/common.h"

#include <drm.h>
#include <pthread.h>

typedef struct {
    bool exists;
    bool signalled;
    uint64_t point; /* the latest on its timeline */
} Syncobj;

typedef struct {
    Syncobj *objects; /* a handle is an index plus one */
    size_t count;
    pthread_mutex_t *lock; /* held by every caller, and let go while one waits */
    pthread_cond_t changed;
} SyncobjTable;

void syncobjs_init(SyncobjTable *table, pthread_mutex_t *lock);
void syncobjs_free(SyncobjTable *table);

/* These return 0 or an errno. Point 0 means a binary object. */
int syncobj_signal(SyncobjTable *table, uint32_t handle, uint64_t point);
/* For work that depends on the point. The flags say whether it may be still to be submitted. */
int syncobj_await(SyncobjTable *table, uint32_t handle, uint64_t point, uint32_t flags);
/* Answers a DRM_IOCTL_SYNCOBJ call. A sync file that it exports is a copy of `device_file`. */
int syncobjs_call(SyncobjTable *table, unsigned number, void *request, int device_file);
