#include "runner/run.h"

#include "cases/name_set.h"
#include "execute/execute.h"
#include "report/terminal.h"
#include "runner/sweep_watch.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

typedef struct {
    const RunRequest *request;
    Arena arena;
    Session session;
    BatchList batches; /* this shard's */
    Terminal *terminal;
    SweepWatch sweeps;
    NameSet finished; /* what --resume found */
} RunState;

static const char *digest_names(Arena *arena, CaseList cases)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < cases.count; i++)
        digest = XXH64(cases.items[i]->name, strlen(cases.items[i]->name), digest);
    return arena_printf(arena, "%016" PRIx64, digest);
}

static void describe_cases(RunState *run, RunHeader *header)
{
    const RunRequest *request = run->request;
    header->patterns = (const char **)request->selection.patterns;
    header->pattern_count = request->selection.pattern_count;
    header->cases_folder = request->selection.cases_folder;
    header->no_batch = request->no_batch;
    header->shard = request->shard.index;
    header->shard_count = request->shard.count;
    header->selection = digest_names(&run->arena, request->cases);
    header->selected_count = request->cases.count;
    for (size_t i = 0; i < run->batches.count; i++)
        header->case_count += run->batches.items[i].count;
}

static bool is_finished(const RunState *run, const char *name)
{
    return name_set_has(&run->finished, name);
}

static bool take_result(void *context, CaseResult *result, Error *error)
{
    RunState *run = context;
    if (is_finished(run, result->name))
        return true;
    expectations_mark(&run->session.expectations, result);
    if (!session_record(&run->session, result, error))
        return false;
    watch_finish_case(&run->sweeps, result->name);
    terminal_add(run->terminal, result);
    return true;
}

static bool tick(void *context, Error *error)
{
    RunState *run = context;
    if (!watch_tick(&run->sweeps, run->terminal, error))
        return false;
    terminal_tick(run->terminal);
    return true;
}

static bool take_earlier(RunState *run, CaseResult *result, Error *error)
{
    const Journal *journal = &run->session.journal;
    if (is_finished(run, result->name))
        return error_set(error, "%s:%zu: a second result for %s", journal->path,
                         journal->earlier.line_number, result->name);
    name_set_intern(&run->arena, &run->finished, result->name);
    expectations_mark(&run->session.expectations, result);
    session_count(&run->session, result);
    watch_finish_case(&run->sweeps, result->name);
    terminal_add_earlier(run->terminal, result);
    return true;
}

static bool read_earlier_results(RunState *run, Error *error)
{
    ReadStep step;
    do {
        Arena arena = {0};
        CaseResult result;
        step = journal_next_earlier(&run->session.journal, &arena, &result, error);
        if (step == READ_RESULT && !take_earlier(run, &result, error))
            step = READ_FAILED;
        arena_free(&arena);
    } while (step == READ_RESULT);
    size_t count = run->finished.count;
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
                    .via = case_via(skipped, &run->session.header.device),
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
            const char *skip =
                regex_list_match(&run->session.expectations.skips, all.items[i]->name);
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

static bool run_remaining_work(RunState *run, Error *error)
{
    BatchList work;
    bool whole = list_remaining_work(run, &work, error) &&
                 session_run(&run->session, work, (EngineListener){take_result, tick, run}, error);
    return whole ||
           error_set(error, "%s\nThe same command with --resume completes the run.", error->text);
}

static void print_ending(RunState *run)
{
    Text text = {0};
    terminal_finish(run->terminal);
    expectations_describe(&run->session.expectations, run->request->selection.cases_folder, &text);
    terminal_note(run->terminal, "%sResults: %s", text_string(&text), run->session.journal.path);
    text_free(&text);
    enum { VENDOR_AMD = 0x1002 };
    if (run->session.header.device.vendor_id != VENDOR_AMD)
        terminal_note(run->terminal, "No AMD GPU? --device radv:gfx9 tests AMD's real compiler "
                                     "without one; 'wavects devices' lists more.");
}

static RunOutcome outcome_of_whole_run(RunState *run, Error *error)
{
    const char *baseline = run->request->write_baseline;
    if (baseline && !expectations_write_baseline(&run->session.expectations, baseline, error))
        return RUN_BROKE_OFF;
    if (baseline)
        terminal_note(run->terminal, "Baseline: %s", baseline);
    RunOutcome outcome = session_outcome(&run->session);
    if (outcome == RUN_NOTHING_RAN)
        error_set(error, "nothing ran: %s",
                  run->session.header.case_count ? "every selected case was skipped"
                                                 : "there are more shards than batches of cases");
    return outcome;
}

static RunOutcome run_into_journal(RunState *run, Error *error)
{
    RunOutcome outcome = RUN_BROKE_OFF;
    const EngineOptions *options = &run->request->session.engine;
    run->terminal =
        terminal_open(stdout, &run->session.header, options->no_fork || options->live_output);
    if (read_earlier_results(run, error)) {
        Error unsaved;
        watch_start(&run->sweeps, run->terminal, run->request->session.mode == JOURNAL_RESUME);
        bool whole = watch_save(&run->sweeps, error) && run_remaining_work(run, error);
        if (!watch_save(&run->sweeps, &unsaved))
            terminal_note(run->terminal, "%s", unsaved.text);
        print_ending(run);
        if (whole)
            outcome = outcome_of_whole_run(run, error);
    }
    terminal_free(run->terminal);
    return outcome;
}

static RunOutcome run_in_session(RunState *run, Error *error)
{
    describe_cases(run, &run->session.header);
    if (!session_open_journal(&run->session, error))
        return RUN_BROKE_OFF;
    watch_attach(&run->sweeps, &run->session, run->batches.count);
    RunOutcome outcome = run_into_journal(run, error);
    return session_close_journal(&run->session, error) ? outcome : RUN_BROKE_OFF;
}

RunOutcome run_on_device(const RunRequest *request, Error *error)
{
    RunState run = {.request = request};
    RunOutcome outcome = RUN_BROKE_OFF;
    SessionRequest wanted = request->session;
    Depth depth = wanted.engine.depth;
    BatchList all = plan_batches_at(&run.arena, request->cases, depth, request->no_batch);
    run.batches = shard_batches(&run.arena, all, request->shard);
    if (watch_open(&run.sweeps, depth, run.batches, error)) {
        wanted.engine.checkpoint = run.sweeps.checkpoint;
        if (session_open(&run.session, &wanted, error))
            outcome = run_in_session(&run, error);
        session_close(&run.session);
        watch_close(&run.sweeps);
    }
    arena_free(&run.arena);
    return outcome;
}
