#include "runner/jobs.h"

#include "base/os/cores.h"

#include <math.h>

/* Each job holds a device of its own, with the memory and the threads that come with one. */
enum { MAX_DEFAULT_GPU_JOBS = 16, MAX_DEFAULT_CPU_JOBS = 32 };

unsigned default_job_count(const DeviceCaps *caps, size_t batch_count)
{
    unsigned cores = allowed_cores();
    if (!caps->gpu)
        return MIN(cores, MAX_DEFAULT_CPU_JOBS);
    /* A GPU is opened and closed by one process at a time, and that takes about as long as a batch
     * or a bundle. The total of n openings and batch_count / n batches is least at the square root.
     */
    unsigned worth_opening = (unsigned)ceil(sqrt((double)batch_count));
    return MIN(MIN(cores, worth_opening), MAX_DEFAULT_GPU_JOBS);
}
