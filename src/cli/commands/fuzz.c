#include "cli/commands.h"
#include "cli/engine_flags.h"
#include "cli/run_status.h"
#include "fuzz/campaign.h"

enum { DEFAULT_SECONDS = 60, LONGEST_SECONDS = 1000000 };

static CampaignRequest request;
static uint64_t jobs, timeout = DEFAULT_TIMEOUT_SECONDS;
static bool overwrite;

static const Option options[] = {
    {"time", "SECONDS", "Start no more programs after this long (default: 60, without --count).",
     .number = &request.seconds, .min = 1, .max = LONGEST_SECONDS},
    {"count", "N", "How many programs to run.", .number = &request.count, .min = 1,
     .max = RESULTS_MAX_CASES},
    {"seed", "N", "Decides the programs and their data (default: 0).",
     .number = &request.session.engine.seed},
    {"device", "D", "As for run.", .text = &request.session.engine.target.selector, .once = true},
    COMPILE_ONLY_OPTION(request.session.engine.target.compile_only),
    DRIVER_OPTION(request.session.driver),
    {"out", "DIR", "Where results.jsonl goes, as for run.", .text = &request.session.folder},
    {"overwrite", .help = "Replace an earlier run in --out.", .flag = &overwrite},
    {"jobs", "N", "How many processes use the device at once.", .number = &jobs, .min = 1,
     .max = MAX_JOBS},
    {"timeout", "SECONDS", "The limit for one compilation or one dispatch (default: 60).",
     .number = &timeout, .min = 1, .max = LONGEST_SECONDS},
    {"known", "FILE", "Known bugs to use in place of the built-in ones.",
     .text = &request.session.expect.known, .once = true},
    {"strict", .help = "Let no known bug excuse a failure.",
     .flag = &request.session.expect.strict},
    {"validate", .help = "Load the Khronos validation layer; its messages are errors.",
     .flag = &request.session.engine.target.validate},
    {0},
};

static ExitStatus fuzz(Positionals none)
{
    (void)none;
    request.session.engine.jobs = (unsigned)jobs;
    request.session.engine.timeout = (unsigned)timeout;
    request.session.mode = overwrite ? JOURNAL_OVERWRITE : JOURNAL_NEW;
    if (!request.seconds && !request.count)
        request.seconds = DEFAULT_SECONDS;
    Error error;
    RunOutcome outcome = run_campaign(&request, &error);
    if (outcome >= RUN_NOTHING_RAN)
        complain("%s", error.text);
    return status_of_run(outcome);
}

const Command fuzz_command = {
    .name = "fuzz",
    .usage = "[--time SECONDS] [--count N] [OPTION...]",
    .summary = "Run random programs, and group what goes wrong by cause",
    .details = "A program is a random control flow with several operations, whose results feed "
               "operands, lane arguments, addresses, conditions and atomics. "
               "It is named fuzz.SEED.INDEX, and run, show and repro take that name. Each one that "
               "goes wrong is shrunk, and those that shrink to the same thing share a cause.",
    .options = options,
    .examples = (const Example[]){{"--time 300 --seed 7", "Five minutes on the best device"},
                                  {"--count 2000 --device radv:gfx10.3", "RADV, without a GPU"},
                                  {0}},
    .run = fuzz,
};
