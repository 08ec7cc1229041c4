#pragma once

#include <stdint.h>

/* The kernel's interface carries the caller's pointers as 64-bit integers. */
static inline void *user_pointer(uint64_t bits)
{
    return (void *)(uintptr_t)bits; // NOLINT(performance-no-int-to-ptr)
}
