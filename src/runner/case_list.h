/* Files that hold a case's name, or any other pattern, a line. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/words.h"

/* Adds the files' patterns. Fails on a name that no case has, and on a file without a pattern. */
bool read_case_lists(Arena *arena, Words paths, const char *cases_folder, Words *patterns,
                     Error *error);
