/* One job of a run: a process that triages batches on a worker, and replaces the worker whenever
 * the driver takes it down. It loads no driver itself. */
#pragma once

#include "runner/device_lock.h"
#include "runner/options.h"

/* Says MESSAGE_READY, then answers batches until the channel closes or the device stays dead. */
void supervise(const EngineOptions *options, const DeviceLock *lock, int channel);

/* Whether two workers opened the same driver on the same kind of device. */
bool same_device(const DeviceCaps *a, const DeviceCaps *b);
