/* Where the workers' CPU time goes. `wavects bench` starts a run with PROFILE_VARIABLE naming a
 * file, and each worker adds to the Profile in it. Without the variable nothing is measured. */
#pragma once

#include "execute/execute.h"

#include <stdatomic.h>

#define PROFILE_VARIABLE "WAVECTS_PROFILE_FILE"

typedef struct {
    atomic_ullong nanoseconds[STAGE_COUNT];
    atomic_uint workers, pipelines, dispatches;
    atomic_long peak_kib; /* the most resident memory that any one worker had */
    DeviceCaps device;
} Profile;

/* Shares the file, which is made if need be, with all who map it. */
Profile *profile_map(const char *path, Error *error);
void profile_unmap(Profile *profile);

/* The rest is for workers. Starts the clock in STAGE_DRIVER_OPEN. Any thread but the caller counts
 * as the driver's, unless `threaded_oracle` says that the oracle has some too. */
bool profile_start(bool threaded_oracle, Error *error);
void profile_enter(Stage stage);
/* Gives a target that counts pipelines and dispatches, and tells compiling from dispatching. */
Target *profile_target(Target *target);
