/* How many jobs to run when the user doesn't say. */
#pragma once

#include "base/caps.h"

unsigned default_job_count(const DeviceCaps *caps, size_t batch_count);
