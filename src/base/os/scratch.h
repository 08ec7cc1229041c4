/* Folders for files that last as long as one job. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

/* Makes a new one in TMPDIR, or else in /tmp. */
const char *scratch_make(Arena *arena, Error *error);
/* Removes it with all that it holds. */
void scratch_remove(const char *folder);
