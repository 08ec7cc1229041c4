/* Modes as case names spell them: "reduce", "clustered4", "dynamic", "const3", the quad pattern
 * "p1032", and the swizzle masks "a31o0x1". */
#pragma once

#include "oracle/tangle.h"

enum { MODE_NAME_SIZE = 48 };

bool mode_parse(const char *name, Mode *mode);
const char *mode_name(Mode mode, char buffer[MODE_NAME_SIZE]);
/* Every mode without a number, then each cluster size, then all 256 patterns. */
bool mode_listed(size_t index, Mode *mode);
