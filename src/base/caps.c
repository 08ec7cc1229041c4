#include "base/caps.h"

#define FEATURE_NAME(suffix, name) name,

const char *feature_name(Feature feature)
{
    static const char *const names[] = {FEATURE_TABLE(FEATURE_NAME)};
    return names[feature];
}
