#include "runner/run.h"

#include "base/file.h"
#include "cases/name_set.h"
#include "execute/execute.h"
#include "report/terminal.h"
#include "results/expectations/list_notes.h"
#include "runner/sweep_watch.h"
#include "runner/triage.h"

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
    size_t recorded, wrong_when_rerolled;
    bool stopped; /* by --fail-fast */
} RunState;

static const char *digest_names(Arena *arena, CaseList cases, uint64_t digest)
{
    for (size_t i = 0; i < cases.count; i++)
        digest = XXH64(cases.items[i]->name, strlen(cases.items[i]->name), digest);
    return arena_printf(arena, "%016" PRIx64, digest);
}

static bool describe_cases(RunState *run, RunHeader *header, Error *error)
{
    const RunRequest *request = run->request;
    Catalog catalog;
    if (!catalog_load(&run->arena, request->selection.cases_folder, &catalog, error))
        return false;
    header->case_files = arena_printf(&run->arena, "%016" PRIx64, catalog.digest);
    header->fail_fast = request->fail_fast;
    const CaseSource *source = &request->source;
    bool derived = source->case_lists.count || source->rerun;
    header->patterns =
        derived ? source->patterns.items : (const char **)request->selection.patterns;
    header->pattern_count = derived ? source->patterns.count : request->selection.pattern_count;
    header->case_lists = source->case_lists;
    header->rerun = source->rerun;
    header->cases_folder = request->selection.cases_folder;
    header->shader_flags = request->selection.shader_flags;
    header->no_batch = request->no_batch;
    header->shard = request->shard.index;
    header->shard_count = request->shard.count;
    header->selection = digest_names(&run->arena, request->cases, request->shader_digest);
    header->selected_count = request->cases.count;
    for (size_t i = 0; i < run->batches.count; i++)
        header->case_count += run->batches.items[i].count;
    return true;
}

static bool is_finished(const RunState *run, const char *name)
{
    return name_set_has(&run->finished, name);
}

static bool record(RunState *run, CaseResult *result, Error *error)
{
    expectations_mark(&run->session.expectations, result);
    if (!session_record(&run->session, result, error))
        return false;
    run->recorded++;
    run->wrong_when_rerolled +=
        result->verdict.message && starts_with(result->verdict.message, REROLL_NOTE);
    watch_finish_case(&run->sweeps, result->name);
    return true;
}

static bool take_result(void *context, CaseResult *result, Error *error)
{
    RunState *run = context;
    if (is_finished(run, result->name))
        return true;
    if (!record(run, result, error))
        return false;
    terminal_add(run->terminal, result);
    return true;
}

static bool has_seen_enough(const RunState *run)
{
    return run->request->fail_fast && run->session.score.failures;
}

static bool tick(void *context, Error *error)
{
    RunState *run = context;
    if (!watch_tick(&run->sweeps, run->terminal, error))
        return false;
    terminal_tick(run->terminal);
    run->stopped = has_seen_enough(run);
    return !run->stopped;
}

/* The lists may have changed since, so the result is marked anew, and they alone decide what is
 * skipped. A case that they skipped has no sizes, as it never reached the device. */
static bool take_earlier(RunState *run, CaseResult *result, Error *error)
{
    const Journal *journal = &run->session.journal;
    if (is_finished(run, result->name))
        return error_set(error, "%s:%zu: a second result for %s", journal->path,
                         journal->earlier.line_number, result->name);
    if ((result->verdict.status == STATUS_SKIP && !result->size_count) ||
        regex_list_match(&run->session.expectations.skips, result->name))
        return true;
    name_set_intern(&run->arena, &run->finished, result->name);
    if (!record(run, result, error))
        return false;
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
    EngineListener listener = {take_result, tick, run};
    bool fine =
        list_remaining_work(run, &work, error) &&
        (has_seen_enough(run) || session_run(&run->session, work, listener, error) || run->stopped);
    return fine ||
           error_set(error, "%s\nThe same command with --resume completes the run.", error->text);
}

static bool is_whole(const RunState *run)
{
    return run->recorded >= run->session.header.case_count;
}

static void print_ending(RunState *run)
{
    Text text = {0};
    terminal_finish(run->terminal);
    expectations_describe(&run->session.expectations, &text);
    describe_list_lines(&text, &run->session.expectations, run->request->cases,
                        run->request->selection.cases_folder);
    if (run->wrong_when_rerolled)
        text_printf(&text,
                    "%s passing case%s went wrong while rerolled for speed; see their messages.\n",
                    figure(run->wrong_when_rerolled).text, plural(run->wrong_when_rerolled));
    if (has_seen_enough(run) && !is_whole(run))
        text_add(&text, "--fail-fast stopped the run.\n");
    terminal_note(run->terminal, "%sResults: %s", text_string(&text), run->session.journal.path);
    text_free(&text);
    enum { VENDOR_AMD = 0x1002 };
    const DeviceCaps *device = &run->session.header.device;
    if (!is_oracle_device(device) && !device->compile_only && device->vendor_id != VENDOR_AMD)
        terminal_note(run->terminal, "No AMD GPU? --device radv:gfx9 tests AMD's real compiler "
                                     "without one; 'wavects devices' lists more.");
}

/* Skips and errors say nothing about the driver, and must not empty the file. */
static bool write_baseline(RunState *run, Error *error)
{
    const char *path = run->request->write_baseline;
    if (!path)
        return true;
    if (run->session.score.ran == run->session.score.errors) {
        terminal_note(run->terminal, "No case was judged, so %s was not written.", path);
        return true;
    }
    if (!expectations_write_baseline(&run->session.expectations, path, error))
        return false;
    terminal_note(run->terminal, "Baseline: %s", path);
    return true;
}

static bool check_baseline_path(const RunRequest *request, Error *error)
{
    const char *path = request->write_baseline, *known = request->session.expect.known;
    if (!path)
        return true;
    const Words lists[] = {
        request->session.expect.skips, request->session.expect.flakes, {&known, known != NULL}};
    for (size_t l = 0; l < COUNT_OF(lists); l++)
        for (size_t i = 0; i < lists[l].count; i++)
            if (same_file(path, lists[l].items[i]))
                return error_set(error, "%s is another of this run's lists, not a baseline", path);
    return check_not_results(path, error);
}

static bool run_into_journal(RunState *run, Error *error)
{
    const EngineOptions *options = &run->request->session.engine;
    run->terminal =
        terminal_open(stdout, &run->session.header, options->no_fork || options->live_output);
    bool fine = read_earlier_results(run, error);
    if (fine) {
        Error unsaved;
        watch_start(&run->sweeps, run->terminal, run->session.journal.resumed);
        fine = watch_save(&run->sweeps, error) && run_remaining_work(run, error);
        if (!watch_save(&run->sweeps, &unsaved))
            terminal_note(run->terminal, "%s", unsaved.text);
        print_ending(run);
        fine = fine && write_baseline(run, error);
    }
    terminal_free(run->terminal);
    return fine;
}

static bool run_in_session(RunState *run, Error *error)
{
    if (!describe_cases(run, &run->session.header, error) ||
        !session_open_journal(&run->session, error))
        return false;
    watch_attach(&run->sweeps, &run->session, run->batches.count);
    bool fine = run_into_journal(run, error);
    return session_close_journal(&run->session, error) && fine;
}

static RunState plan_run(const RunRequest *request)
{
    RunState run = {.request = request};
    BatchList all = request->batches;
    if (!all.count)
        all = plan_batches_at(&run.arena, request->cases, request->session.engine.depth,
                              request->no_batch);
    run.batches = shard_batches(&run.arena, all, request->shard);
    return run;
}

static bool open_and_run(RunState *run, Error *error)
{
    SessionRequest wanted = run->request->session;
    if (!watch_open(&run->sweeps, wanted.engine.depth, run->batches, error))
        return false;
    /* The command that repeats a failure names one batch at most, and must run it as written. */
    wanted.engine.may_reroll &= run->batches.count > 1;
    wanted.engine.checkpoint = run->sweeps.checkpoint;
    bool fine = session_open(&run->session, &wanted, error) && run_in_session(run, error);
    session_close(&run->session);
    watch_close(&run->sweeps);
    return fine;
}

bool run_on_device(const RunRequest *request, Score *score, Error *error)
{
    RunState run = plan_run(request);
    bool fine = check_baseline_path(request, error) && open_and_run(&run, error);
    score_add(score, &run.session.score);
    if (!is_whole(&run))
        score_unfinished(score, &run.session.header);
    score->lacks_results |= !fine;
    arena_free(&run.arena);
    return fine && (run.session.score.ran ||
                    error_set(error, "nothing ran: %s",
                              run.recorded ? "every selected case was skipped"
                                           : "there are more shards than batches of cases"));
}

bool run_announce(RunRequest *request, const DeviceCaps *caps, Error *error)
{
    RunState run = plan_run(request);
    SessionRequest *session = &request->session;
    RunHeader header = session_header(&run.arena, session, caps);
    Journal journal;
    bool announced =
        describe_cases(&run, &header, error) &&
        journal_open(&journal, &run.arena, session->folder, &header, session->mode, error) &&
        journal_close(&journal, error);
    if (announced && !journal.resumed)
        session->mode = JOURNAL_OVERWRITE;
    arena_free(&run.arena);
    return announced;
}
