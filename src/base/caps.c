#include "base/caps.h"

#include <string.h>

bool same_device(const DeviceCaps *a, const DeviceCaps *b)
{
    return strcmp(a->id, b->id) == 0 && strcmp(a->name, b->name) == 0 &&
           strcmp(a->driver_info, b->driver_info) == 0 && a->features == b->features &&
           a->min_size == b->min_size && a->max_size == b->max_size &&
           a->compile_only == b->compile_only;
}

bool is_oracle_device(const DeviceCaps *caps)
{
    return strcmp(caps->id, ORACLE_DEVICE) == 0;
}
