/* How a command that ran or read cases ends. */
#pragma once

#include "cli/command.h"
#include "results/outcome.h"

/* Doesn't return if a signal broke the run off. */
ExitStatus status_of_run(RunOutcome outcome);
/* The same for git bisect run: bad needs a case that went wrong and is not just an error. */
ExitStatus status_for_bisect(const Score *score);
