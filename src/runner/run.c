#include "runner/run.h"

#include "execute/execute.h"
#include "report/summary.h"
#include "report/terminal.h"
#include "results/run_folder.h"
#include "runner/engine.h"
#include "runner/sweep_watch.h"
#include "shader/versions.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

typedef struct {
    const RunRequest *request;
    Arena arena;
    Expectations expectations;
    BatchList batches; /* this shard's */
    Engine *engine;
    RunHeader header;
    Journal journal;
    Terminal *terminal;
    SweepWatch sweeps;
    json_t *finished; /* the names that --resume found, as keys */
    size_t ran, unexpected;
} RunState;

static volatile sig_atomic_t interruption;

int run_interrupted_by(void)
{
    return interruption;
}

static void note_interruption(int number)
{
    interruption = number;
}

void run_catch_signals(void)
{
    struct sigaction once = {.sa_handler = note_interruption,
                             .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
}

const char *default_run_folder(Arena *arena, JournalMode mode, Error *error)
{
    return mode == JOURNAL_RESUME ? run_folder_latest(arena, error)
                                  : run_folder_create(arena, error);
}

static const char *digest_names(Arena *arena, CaseList cases)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < cases.count; i++)
        digest = XXH64(cases.items[i]->name, strlen(cases.items[i]->name), digest);
    return arena_printf(arena, "%016" PRIx64, digest);
}

RunHeader start_run_header(Arena *arena, const DeviceCaps *caps, const EngineOptions *options)
{
    char started[32];
    time_t now = time(NULL);
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return (RunHeader){
        .wavects_version = WAVECTS_VERSION,
        .glslang_version = shader_glslang_version(),
        .spirv_tools_version = shader_spirv_tools_version(),
        .started = arena_strdup(arena, started),
        .device = *caps,
        .seed = options->seed,
        .depth = depth_names[options->depth],
        .hlsl_compiler = options->hlsl_compiler,
        .program = getenv("WAVECTS_LAUNCHER"),
    };
}

static RunHeader make_header(RunState *run)
{
    const RunRequest *request = run->request;
    RunHeader header = start_run_header(&run->arena, engine_caps(run->engine), &request->engine);
    header.depth = depth_names[request->selection.depth];
    header.patterns = (const char **)request->selection.patterns;
    header.pattern_count = request->selection.pattern_count;
    header.cases_folder = request->selection.cases_folder;
    header.no_batch = request->no_batch;
    header.shard = request->shard.index;
    header.shard_count = request->shard.count;
    header.selection = digest_names(&run->arena, request->cases);
    header.selected_count = request->cases.count;
    for (size_t i = 0; i < run->batches.count; i++)
        header.case_count += run->batches.items[i].count;
    return header;
}

static bool is_finished(const RunState *run, const char *name)
{
    return json_object_get(run->finished, name) != NULL;
}

static void count_result(RunState *run, const CaseResult *result)
{
    run->ran += result->verdict.status != STATUS_SKIP;
    run->unexpected += is_unexpected(result);
    watch_finish_case(&run->sweeps, result->name);
}

static bool take_result(void *context, CaseResult *result, Error *error)
{
    RunState *run = context;
    if (is_finished(run, result->name))
        return true;
    expectations_mark(&run->expectations, result);
    if (!journal_add(&run->journal, result, error))
        return false;
    count_result(run, result);
    terminal_add(run->terminal, result);
    return true;
}

static bool tick(void *context, Error *error)
{
    RunState *run = context;
    if (!watch_tick(&run->sweeps, run->terminal, error))
        return false;
    terminal_tick(run->terminal);
    return !interruption || error_set(error, "interrupted");
}

static bool take_earlier(RunState *run, CaseResult *result, Error *error)
{
    if (is_finished(run, result->name))
        return error_set(error, "%s:%zu: a second result for %s", run->journal.path,
                         run->journal.earlier.line_number, result->name);
    json_object_set_new_nocheck(run->finished, result->name, json_null());
    expectations_mark(&run->expectations, result);
    count_result(run, result);
    terminal_add_earlier(run->terminal, result);
    return true;
}

static bool read_earlier_results(RunState *run, Error *error)
{
    ReadStep step;
    do {
        Arena arena = {0};
        CaseResult result;
        step = journal_next_earlier(&run->journal, &arena, &result, error);
        if (step == READ_RESULT && !take_earlier(run, &result, error))
            step = READ_FAILED;
        arena_free(&arena);
    } while (step == READ_RESULT);
    size_t count = json_object_size(run->finished);
    if (step == READ_END && count)
        terminal_note(run->terminal, "Resuming with %zu of them finished", count);
    return step == READ_END;
}

static bool record_skip(RunState *run, const Case *skipped, const char *expression, Error *error)
{
    Arena arena = {0};
    CaseResult result = {
        .name = skipped->name,
        .verdict = {.status = STATUS_SKIP,
                    .via = case_via(skipped, &run->header.device),
                    .message = arena_printf(&arena, "the skips file lists %s", expression)},
    };
    bool recorded = take_result(run, &result, error);
    arena_free(&arena);
    return recorded;
}

/* A batch that was cut off halfway runs whole again, so that its cases keep their neighbours. */
static bool list_remaining_work(RunState *run, BatchList *work, Error *error)
{
    *work = (BatchList){ARENA_NEW(&run->arena, Batch, run->batches.count), 0};
    for (size_t b = 0; b < run->batches.count; b++) {
        Batch all = run->batches.items[b],
              kept = {ARENA_NEW(&run->arena, const Case *, all.count), 0};
        bool unfinished = false;
        for (size_t i = 0; i < all.count; i++) {
            const char *skip = regex_list_match(&run->expectations.skips, all.items[i]->name);
            if (!skip) {
                kept.items[kept.count++] = all.items[i];
                unfinished |= !is_finished(run, all.items[i]->name);
            } else if (!record_skip(run, all.items[i], skip, error)) {
                return false;
            }
        }
        if (unfinished)
            work->items[work->count++] = kept;
    }
    return true;
}

/* Without workers a hung driver would never let the handler's flag be seen, and need not: each
 * finished case is already in the file. */
static bool run_remaining_work(RunState *run, Error *error)
{
    struct sigaction handler = {.sa_handler = note_interruption, .sa_flags = SA_RESTART};
    struct sigaction old_int, old_term;
    const struct sigaction *action = run->request->engine.no_fork ? NULL : &handler;
    sigaction(SIGINT, action, &old_int);
    sigaction(SIGTERM, action, &old_term);
    BatchList work;
    bool whole = list_remaining_work(run, &work, error) &&
                 engine_run(run->engine, work, &(EngineListener){take_result, tick, run}, error);
    sigaction(SIGINT, &old_int, NULL);
    sigaction(SIGTERM, &old_term, NULL);
    return whole ||
           error_set(error, "%s\nThe same command with --resume completes the run.", error->text);
}

static void print_ending(RunState *run)
{
    Text text = {0};
    terminal_finish(run->terminal);
    expectations_describe(&run->expectations, run->request->selection.cases_folder, &text);
    terminal_note(run->terminal, "%sResults: %s", text_string(&text), run->journal.path);
    text_free(&text);
    enum { VENDOR_AMD = 0x1002 };
    if (run->header.device.vendor_id != VENDOR_AMD)
        terminal_note(run->terminal, "No AMD GPU? --device radv:gfx9 tests AMD's real compiler "
                                     "without one; 'wavects devices' lists more.");
}

static RunOutcome outcome_of_whole_run(RunState *run, Error *error)
{
    const char *baseline = run->request->write_baseline;
    if (baseline && !expectations_write_baseline(&run->expectations, baseline, error))
        return RUN_BROKE_OFF;
    if (baseline)
        terminal_note(run->terminal, "Baseline: %s", baseline);
    if (!run->ran) {
        error_set(error, "nothing ran: %s",
                  run->header.case_count ? "every selected case was skipped"
                                         : "there are more shards than batches of cases");
        return RUN_NOTHING_RAN;
    }
    bool surprised = run->unexpected || expectations_unexpected_passes(&run->expectations);
    return surprised ? RUN_WENT_WRONG : RUN_CLEAN;
}

static RunOutcome run_into_journal(RunState *run, Error *error)
{
    RunOutcome outcome = RUN_BROKE_OFF;
    const EngineOptions *options = &run->request->engine;
    run->terminal = terminal_open(stdout, &run->header, options->no_fork || options->live_output);
    run->finished = json_object();
    if (read_earlier_results(run, error)) {
        Error unsaved;
        watch_start(&run->sweeps, run->terminal, run->request->mode == JOURNAL_RESUME);
        bool whole = watch_save(&run->sweeps, error) && run_remaining_work(run, error);
        if (!watch_save(&run->sweeps, &unsaved))
            terminal_note(run->terminal, "%s", unsaved.text);
        print_ending(run);
        if (whole)
            outcome = outcome_of_whole_run(run, error);
    }
    json_decref(run->finished);
    terminal_free(run->terminal);
    return outcome;
}

/* The folder comes after the device, so that a run that can't start leaves nothing behind. */
static RunOutcome run_on_engine(RunState *run, Error *error)
{
    const RunRequest *request = run->request;
    run->header = make_header(run);
    if (!expectations_add_built_in(&run->expectations, &run->header.device, error))
        return RUN_BROKE_OFF;
    const char *folder =
        request->folder ? request->folder : default_run_folder(&run->arena, request->mode, error);
    if (!folder ||
        !journal_open(&run->journal, &run->arena, folder, &run->header, request->mode, error))
        return RUN_BROKE_OFF;
    run->sweeps.path = arena_printf(&run->arena, "%s/" PROGRESS_FILE_NAME, folder);
    if (run->sweeps.checkpoint)
        checkpoint_start(run->sweeps.checkpoint, &run->header.device,
                         engine_job_count(run->engine, run->batches.count));
    RunOutcome outcome = run_into_journal(run, error);
    return journal_close(&run->journal, error) ? outcome : RUN_BROKE_OFF;
}

RunOutcome run_on_device(const RunRequest *request, Error *error)
{
    RunState run = {.request = request};
    RunOutcome outcome = RUN_BROKE_OFF;
    bool exhaustive = request->engine.depth == DEPTH_EXHAUSTIVE;
    BatchList all = plan_batches(&run.arena, request->cases, request->no_batch || exhaustive);
    run.batches = shard_batches(&run.arena, all, request->shard);
    EngineOptions options = request->engine;
    options.checkpoint = run.sweeps.checkpoint =
        exhaustive ? checkpoint_create(run.batches, error) : NULL;
    options.foreseen = expectations_foresee;
    options.context = &run.expectations;
    ExpectationFiles files = request->expect;
    files.outside_hlsl = options.hlsl_compiler != NULL;
    if ((options.checkpoint || !exhaustive) && expectations_load(&run.expectations, files, error))
        run.engine = engine_open(&options, error);
    if (run.engine) {
        outcome = run_on_engine(&run, error);
        engine_close(run.engine);
    }
    if (options.checkpoint)
        checkpoint_destroy(options.checkpoint);
    expectations_free(&run.expectations);
    arena_free(&run.arena);
    return outcome;
}
