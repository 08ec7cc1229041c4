/* The entries under a case file's `cases` key. */
#pragma once

#include "base/text.h"
#include "cases/yaml/tree.h"
#include "ir/case.h"

const Case *pinned_read(Arena *arena, const FlowList *flows, const Yaml *map, Error *error);

/* A whole file that holds the case, whose name starts with PINNED_PREFIX. What is read back from it
 * is the same in the first `lanes` lanes. */
void pinned_write(Text *text, const Case *subject, unsigned lanes);
