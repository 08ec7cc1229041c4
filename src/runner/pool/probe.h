/* A trivial dispatch, to learn whether a device executes anything. If it doesn't, no case is to
 * blame. */
#pragma once

#include "target/target.h"

/* A target that only compiles always passes. With `quietly`, what the driver prints is dropped. */
bool probe_target(Target *target, bool quietly, Error *error);
