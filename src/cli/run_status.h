/* How a command that ran cases ends. */
#pragma once

#include "cli/command.h"
#include "runner/session.h"

/* Doesn't return if a signal broke the run off. */
ExitStatus status_of_run(RunOutcome outcome);
