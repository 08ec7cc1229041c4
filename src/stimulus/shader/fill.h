/* Values for what a shader case doesn't spell out. */
#pragma once

#include "base/random.h"
#include "stimulus/shader/region.h"

void fill_region(const BufferRegion *region, Fill fill, Random *random);
/* Random values from `least` to `most`, which each scalar's type must be able to hold. */
bool fill_region_between(const BufferRegion *region, const char *least, const char *most,
                         Random *random, Error *error);
/* An integer there is most often a count of elements, so each gets the number of invocations. */
void fill_push_constants(const BufferRegion *region, size_t invocations, Random *random);
