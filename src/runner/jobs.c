#include "runner/jobs.h"

#include "base/file.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

/* Each job holds a device of its own, with the memory and the threads that come with one. */
enum { MAX_DEFAULT_GPU_JOBS = 16, MAX_DEFAULT_CPU_JOBS = 32 };

unsigned cores_in_quota(const char *cpu_max)
{
    char *rest;
    unsigned long quota = strtoul(cpu_max, &rest, 10), period = strtoul(rest, NULL, 10);
    return quota && period ? (unsigned)MIN((quota - 1) / period + 1, UINT_MAX) : UINT_MAX;
}

unsigned allowed_cores(void)
{
    cpu_set_t set;
    long cores = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set)
                                                             : sysconf(_SC_NPROCESSORS_ONLN);
    /* A container sees every core of its host, however few it may keep busy. */
    Arena arena = {0};
    Error no_limit;
    const char *cpu_max = file_read_text(&arena, "/sys/fs/cgroup/cpu.max", 256, &no_limit);
    unsigned quota = cpu_max ? cores_in_quota(cpu_max) : UINT_MAX;
    arena_free(&arena);
    return MIN((unsigned)MAX(cores, 1), quota);
}

unsigned default_job_count(const DeviceCaps *caps, size_t batch_count)
{
    unsigned cores = allowed_cores();
    if (!caps->gpu)
        return MIN(cores, MAX_DEFAULT_CPU_JOBS);
    /* A GPU is opened by one process at a time, and that takes about as long as a batch. The total
     * of n openings and batch_count / n batches is least at the square root. */
    unsigned worth_opening = (unsigned)ceil(sqrt((double)batch_count));
    return MIN(MIN(cores, worth_opening), MAX_DEFAULT_GPU_JOBS);
}
