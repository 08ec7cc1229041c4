/* How many jobs to run when the user doesn't say. */
#pragma once

#include "base/caps.h"

/* The cores that this process may keep busy. */
unsigned allowed_cores(void);
unsigned default_job_count(const DeviceCaps *caps, size_t batch_count);

/* The cores that the text of a cgroup's cpu.max pays for, rounded up; UINT_MAX without a limit. */
unsigned cores_in_quota(const char *cpu_max);
