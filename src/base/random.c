#include "base/random.h"

#include <string.h>
#include <xxhash.h>

Random random_stream(uint64_t seed, const char *label)
{
    return (Random){XXH64(label, strlen(label), seed)};
}
