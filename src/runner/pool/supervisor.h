/* One job of a run: a process that triages batches on a worker, and replaces the worker whenever
 * the driver takes it down. It loads no driver itself. */
#pragma once

#include "runner/options.h"
#include "runner/pool/device_lock.h"

/* Says MESSAGE_READY, then answers batches until the channel closes or the device stays dead. */
void supervise(const EngineOptions *options, const DeviceLock *lock, int channel);
