/* runner/engine.h without a device: each case gets the status that the test has chosen. */
#pragma once

#include "oracle/verdict.h"

enum { SCRIPTED_DEVICES = 2, SCRIPTED_CASES = 6 };

typedef struct {
    const char *names[SCRIPTED_CASES];
    Status statuses[SCRIPTED_DEVICES][SCRIPTED_CASES]; /* the devices are "0" and "1" */
    unsigned dies_after;                               /* results; 0 for never */
    unsigned failing_open;                             /* counted from 1 in a process; 0 for none */
} EngineScript;

extern EngineScript engine_script;
