/* An entry under a case file's `cases` key that has a `shader`. */
#pragma once

#include "cases/yaml/tree.h"
#include "ir/case.h"

/* The files that it names are read now, from beside the case file. */
const Case *shader_entry_read(Arena *arena, const Yaml *map, Error *error);
