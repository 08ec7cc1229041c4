#include "cli/run_status.h"

#include "runner/session.h"

#include <signal.h>

ExitStatus status_of_run(RunOutcome outcome)
{
    /* Dying of the signal is what tells a calling script to stop too. */
    if (run_interrupted_by()) {
        signal(run_interrupted_by(), SIG_DFL);
        raise(run_interrupted_by());
    }
    return outcome == RUN_CLEAN        ? EXIT_CLEAN
           : outcome == RUN_WENT_WRONG ? EXIT_WENT_WRONG
                                       : EXIT_TROUBLE;
}

ExitStatus status_for_bisect(const Score *score)
{
    if (status_of_run(score_outcome(score)) == EXIT_CLEAN)
        return EXIT_CLEAN;
    return score->failures > score->errors ? EXIT_WENT_WRONG : EXIT_CANT_TELL;
}
