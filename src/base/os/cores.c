#include "base/os/cores.h"

#include "base/file.h"

#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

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
