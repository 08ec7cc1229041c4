/* An entry under a case file's `cases` key that has a `shader`. */
#pragma once

#include "cases/yaml/tree.h"
#include "ir/case.h"

/* Adds its case, or one for each of its `types`. The files that it names are read now, from beside
 * the case file; a built-in entry names built-in files. */
bool shader_entry_read(Arena *arena, const Yaml *map, bool built_in, CaseList *cases, Error *error);
