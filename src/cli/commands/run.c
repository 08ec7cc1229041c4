#include "runner/run.h"
#include "cli/commands.h"
#include "cli/engine_flags.h"
#include "cli/run_status.h"
#include "runner/devices.h"

#include <stdio.h>
#include <string.h>

static EngineFlags flags = DEFAULT_ENGINE_FLAGS;
static RunRequest request;
static const char *shard = "1/1";
static bool resume, overwrite;

static const Option options[] = {
    ENGINE_OPTIONS(flags),
    {"out", "DIR",
     "Where results.jsonl goes. By default a new folder under results/runs in the checkout, or "
     "under wavects-results elsewhere.",
     .text = &request.session.folder},
    {"resume", .help = "Complete an unfinished run; give the same options as it had.",
     .flag = &resume},
    {"overwrite", .help = "Replace an earlier run in --out.", .flag = &overwrite},
    {"shard", "I/N", "Run the Ith of N even parts, counting from 1.", .text = &shard},
    {"baseline", "FILE",
     "Expected failures, as name,Status lines. New failures and unexpected passes exit with 1.",
     .text = &request.session.expect.baseline},
    {"write-baseline", "FILE",
     "Write this run's failures as a baseline. If FILE is also the --baseline, update it.",
     .text = &request.write_baseline},
    {"skips", "FILE", "Regular expressions for cases that must not run.",
     .text = &request.session.expect.skips},
    {"flakes", "FILE", "Regular expressions for cases whose failures don't count.",
     .text = &request.session.expect.flakes},
    {"known", "FILE", "A known-fault list to use in place of the built-in ones.",
     .text = &request.session.expect.known},
    {"strict", .help = "Ignore the known-fault lists.", .flag = &request.session.expect.strict},
    {"no-fork", .help = "Run in one process, for a debugger. A crash or a hang then ends the run.",
     .flag = &request.session.engine.no_fork},
    {"no-batch", .help = "Give each case a shader of its own, and show the driver's output live.",
     .flag = &request.no_batch},
    {0},
};

static const Example examples[] = {
    {"", "The standard cases on the best device"},
    {"'khr.add.*' '!*.f16*' --device llvmpipe", "Additions, but not of halves, on lavapipe"},
    {"--depth full --shard 2/4 --baseline fails.txt --out shard2", "One of four CI jobs"},
    {"khr.add.exclusive.i32.branch.varying --no-fork --repeats 0",
     "One case, once, for a debugger"},
    {0},
};

static RunOutcome run_and_explain(const RunRequest *one)
{
    Error error;
    RunOutcome outcome = run_on_device(one, &error);
    if (outcome >= RUN_NOTHING_RAN)
        complain("%s", error.text);
    return outcome;
}

/* Named after the driver, and with the index only where two devices share one. */
static const char *subfolder(Arena *arena, const char *folder, DeviceList devices, size_t index)
{
    const char *id = devices.items[index].id;
    for (size_t i = 0; i < devices.count; i++)
        if (i != index && strcmp(devices.items[i].id, id) == 0)
            return arena_printf(arena, "%s/%s-device%zu", folder, id, index);
    return arena_printf(arena, "%s/%s", folder, id);
}

static RunOutcome run_on_each(Arena *arena, DeviceList devices, const char *folder)
{
    RunOutcome worst = RUN_CLEAN;
    bool any_ran = false;
    for (size_t i = 0; i < devices.count && !run_interrupted_by(); i++) {
        RunRequest one = request;
        one.session.engine.target.selector = devices.items[i].selector;
        one.session.folder = subfolder(arena, folder, devices, i);
        if (i)
            putchar('\n');
        RunOutcome outcome = run_and_explain(&one);
        if (outcome != RUN_NOTHING_RAN) {
            any_ran = true;
            worst = MAX(worst, outcome);
        }
    }
    return any_ran ? worst : RUN_NOTHING_RAN;
}

static RunOutcome run_on_all(Arena *arena)
{
    Error error;
    DeviceList devices;
    const char *folder = NULL;
    if (list_devices(arena, &devices, &error))
        folder = request.session.folder ? request.session.folder
                                        : default_run_folder(arena, request.session.mode, &error);
    if (folder)
        return run_on_each(arena, devices, folder);
    complain("%s", error.text);
    return RUN_BROKE_OFF;
}

static bool wants_all_devices(void)
{
    return flags.device && strcmp(flags.device, "all") == 0;
}

static bool prepare_request(Arena *arena, Positionals patterns, Error *error)
{
    if (resume && overwrite)
        return error_set(error, "--resume and --overwrite contradict each other");
    if (wants_all_devices() && (request.session.engine.no_fork || request.write_baseline))
        return error_set(error, "--%s needs one device, not --device all",
                         request.write_baseline ? "write-baseline" : "no-fork");
    bool no_fork = request.session.engine.no_fork;
    request.session.engine = engine_options_from(&flags);
    request.session.engine.no_fork = no_fork;
    request.session.engine.live_output = request.no_batch;
    request.session.mode = resume ? JOURNAL_RESUME : overwrite ? JOURNAL_OVERWRITE : JOURNAL_NEW;
    request.selection = (Selection){patterns.items, patterns.count, request.session.engine.depth,
                                    flags.cases_folder};
    return shard_parse(shard, &request.shard, error) &&
           select_cases(arena, &request.selection, &request.cases, error);
}

static ExitStatus run(Positionals patterns)
{
    Arena arena = {0};
    Error error;
    RunOutcome outcome = RUN_BROKE_OFF;
    if (prepare_request(&arena, patterns, &error))
        outcome = wants_all_devices() ? run_on_all(&arena) : run_and_explain(&request);
    else
        complain("%s", error.text);
    arena_free(&arena);
    return status_of_run(outcome);
}

const Command run_command = {
    .name = "run",
    .usage = "[PATTERN...] [OPTION...]",
    .summary = "Run cases on a device and check every lane",
    .details = "A pattern is a case's name, or a glob whose * crosses dots; !PATTERN excludes. "
               "Without any, all cases of the depth run. --device all runs on every device, with a "
               "subfolder for each. There is a job for each core unless --jobs says otherwise, and "
               "the timeout is 60 seconds.",
    .max_operands = ANY_NUMBER,
    .options = options,
    .examples = examples,
    .run = run,
};
