/* Runs a program's workgroups, one after the other. */
#pragma once

#include "target/amd/convention.h"
#include "target/target.h"

TargetResult launch(const Program *program, const Convention *convention,
                    const Region buffers[MAX_BUFFERS], uint32_t workgroups, Error *error);
