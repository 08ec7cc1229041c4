/* A hang in one job can reset a GPU under all the others. The jobs of a run therefore share this
 * lock: a job that saw trouble learns whether another did too, and looks into it alone. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>

typedef struct {
    int file;            /* its record locks belong to a process, and end with it */
    atomic_uint *upsets; /* lost devices and hung dispatches so far, in all jobs */
} DeviceLock;

/* Before forking. */
bool device_lock_create(DeviceLock *lock, Error *error);
void device_lock_destroy(DeviceLock *lock);

/* Waits for the lock, which the caller must not hold. */
void device_lock_take(const DeviceLock *lock, bool alone);
void device_lock_release(const DeviceLock *lock);
