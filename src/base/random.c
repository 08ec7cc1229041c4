#include "base/random.h"

#include <string.h>
#include <xxhash.h>

Random random_stream(uint64_t seed, const char *label)
{
    return (Random){XXH64(label, strlen(label), seed)};
}

unsigned random_lane(Random *random, LaneMask lanes)
{
    for (unsigned skipped = random_below(random, lanes_count(lanes)); skipped; skipped--)
        lanes &= lanes - 1;
    return lanes_first(lanes);
}
