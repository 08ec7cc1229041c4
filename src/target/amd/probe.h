/* A small shader that reads every input the launcher sets. If a release of RADV moves one, the
 * target refuses to open, rather than blame the compiler for what follows. */
#pragma once

#include "target/target.h"

bool probe_conventions(Target *target, Error *error);
