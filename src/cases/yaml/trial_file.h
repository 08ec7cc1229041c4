/* Pinned trials as case files write them. */
#pragma once

#include "cases/yaml/tree.h"
#include "ir/case.h"

/* The keys of a trial, separated by spaces, but for `inputs`. */
const char *trial_keys(Arena *arena);

/* Reads the keys that belong to a trial, and ignores others. `first` is the case's first trial,
 * and may be `trial` itself. */
bool trial_read(Arena *arena, const Case *owner, const Yaml *map, const PinnedTrial *first,
                PinnedTrial *trial, Error *error);
