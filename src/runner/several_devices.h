/* One request on several devices in turn, each with a subfolder. */
#pragma once

#include "runner/run.h"

/* Whether these --device values are "all", or differ from each other. */
bool names_several_devices(Words selectors);
/* Adds all the runs to the score. Trouble on one device goes to `explain`, and the others run. */
void run_on_several(const RunRequest *request, Words selectors, Score *score,
                    void (*explain)(const Error *error));
