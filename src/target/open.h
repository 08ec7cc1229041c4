/* From a --device value to a target. */
#pragma once

#include "target/target.h"

/* NULL, with a message that says what to install or choose, if there is no such target. */
Target *target_open(const TargetOptions *options, Error *error);
