#include "base/caps.h"

#include <string.h>

#define FEATURE_NAME(suffix, name) name,

const char *feature_name(Feature feature)
{
    static const char *const names[] = {FEATURE_TABLE(FEATURE_NAME)};
    return names[feature];
}

bool same_device(const DeviceCaps *a, const DeviceCaps *b)
{
    return strcmp(a->id, b->id) == 0 && strcmp(a->name, b->name) == 0 &&
           strcmp(a->driver_info, b->driver_info) == 0 && a->features == b->features &&
           a->min_size == b->min_size && a->max_size == b->max_size;
}
