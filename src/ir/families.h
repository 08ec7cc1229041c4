/* Every family of operations. */
#pragma once

#include "ir/operation.h"

extern const Family *const families[];
extern const size_t family_count;

const Family *family_named(const char *name);
