/* `--device oracle`: a device with every feature and no driver, which runs nothing. */
#pragma once

#include "target/target.h"

Target *oracle_device_open(const TargetOptions *options, Error *error);
