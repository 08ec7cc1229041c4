/* How much of the machine a process has. */
#pragma once

/* The cores that this process may keep busy. */
unsigned allowed_cores(void);

/* The cores that the text of a cgroup's cpu.max pays for, rounded up; UINT_MAX without a limit. */
unsigned cores_in_quota(const char *cpu_max);
