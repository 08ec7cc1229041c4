#include "fuzz/campaign.h"

#include "base/escape.h"
#include "base/os/clock.h"
#include "cases/random_case.h"
#include "fuzz/summary.h"
#include "report/describe.h"

#include <errno.h>
#include <inttypes.h>

/* Programs run in rounds, whose sizes don't depend on the number of jobs. What a round finds is
 * known to the next, so the same seed always runs the same programs. */
enum { FIRST_ROUND = 8, LARGEST_ROUND = 64 };
enum { TIMEOUTS_FOR_SHRINKING = 5, PROGRESS_SECONDS = 15 };
enum { MOST_MISSES_IN_A_ROW = 100000, MOST_SKIPS_IN_A_ROW = 1000 };

typedef struct {
    const CampaignRequest *request;
    CaseExecutor *executor;
    Session *session; /* the executor's */
    FuzzCauses causes;
    CampaignTally tally;
    uint64_t next_index;
    unsigned skips_in_a_row;
    double started, last_progress;
} Campaign;

static void print(Text *text)
{
    Text safe = {0};
    add_printable_lines(&safe, text_string(text), "");
    puts(text_string(&safe));
    fflush(stdout);
    text_free(&safe);
    text_free(text);
}

static bool tick(void *context, Error *error)
{
    (void)error;
    Campaign *campaign = context;
    if (clock_seconds() - campaign->last_progress >= PROGRESS_SECONDS) {
        campaign->last_progress = clock_seconds();
        Text text = {0};
        text_printf(&text, "%s programs after %.0f s", figure(campaign->tally.run).text,
                    clock_seconds() - campaign->started);
        print(&text);
    }
    return true;
}

/* A lowered operation would only repeat the one that it is lowered to. */
static bool suits(Arena *arena, const Case *program, const DeviceCaps *caps)
{
    if (program->shader)
        return device_has(caps, program->shader->needs);
    for (size_t s = 0; s < program->step_count; s++)
        if (step_is_lowered(&program->steps[s], caps))
            return false;
    unsigned sizes[MAX_SIZES];
    size_t count = batch_sizes((Batch){&program, 1}, caps, sizes);
    return !case_unsupported(arena, program, caps, sizes[count - 1]);
}

/* NULL if the device can run next to nothing. */
static const Case *next_program(Campaign *campaign, Arena *arena)
{
    const DeviceCaps *caps = case_executor_caps(campaign->executor);
    for (unsigned misses = 0; misses < MOST_MISSES_IN_A_ROW; misses++) {
        Arena scratch = {0};
        uint64_t index = campaign->next_index++;
        const Case *program = random_case(&scratch, campaign->session->header.seed, index);
        bool runs = suits(&scratch, program, caps);
        bool foretold = runs && causes_foretell(&campaign->causes, program, caps);
        arena_free(&scratch);
        campaign->tally.left_out += foretold;
        if (runs && !foretold)
            return random_case(arena, campaign->session->header.seed, index);
    }
    return NULL;
}

static bool explain(Campaign *campaign, Arena *arena, const Case *program, CaseResult *result,
                    Error *error)
{
    Shrunk shrunk;
    unsigned seconds = TIMEOUTS_FOR_SHRINKING * campaign->request->session.engine.timeout;
    if (!shrink(campaign->executor, arena, &(FailingCase){program, *result},
                (ShrinkOptions){.seconds = seconds}, &shrunk, error))
        return false;
    const FuzzCause *cause = causes_add(&campaign->causes, program->name, &shrunk.smallest);
    Verdict *verdict = &result->verdict;
    if (shrunk.flaky && verdict->status != STATUS_ERROR)
        verdict->status = STATUS_FLAKE;
    verdict->message =
        arena_printf(arena, "%s%sshrinks to %s", verdict->message ? verdict->message : "",
                     verdict->message ? "\n" : "", cause_name(arena, shrunk.smallest.subject));
    result->known = cause->known;
    result->bugs = cause->smallest.result.bugs;
    result->resembles = cause->smallest.result.resembles;
    if (cause->count == 1 && !cause->known) {
        Text text = {0};
        text_printf(&text, "%s: %s shrinks to %s", status_names[verdict->status], program->name,
                    cause->name);
        print(&text);
    }
    return true;
}

static bool record(Campaign *campaign, const Case *program, CaseResult result, Error *error)
{
    /* Nothing that it computes is defined, as when it only reads inactive lanes. */
    if (result.verdict.status == STATUS_SKIP)
        return ++campaign->skips_in_a_row < MOST_SKIPS_IN_A_ROW ||
               error_set(error, "%d random programs in a row were skipped: %s", MOST_SKIPS_IN_A_ROW,
                         result_reason(&result));
    campaign->skips_in_a_row = 0;
    Arena arena = {0};
    bool recorded = (!status_went_wrong(result.verdict.status) ||
                     explain(campaign, &arena, program, &result, error)) &&
                    session_record(campaign->session, &result, error);
    campaign->tally.run += recorded;
    campaign->tally.statuses[result.verdict.status] += recorded;
    campaign->tally.lanes += result.verdict.lanes;
    arena_free(&arena);
    return recorded;
}

static bool has_time(const Campaign *campaign)
{
    uint64_t limit = campaign->request->seconds;
    return !limit || !campaign->tally.run || clock_seconds() - campaign->started < (double)limit;
}

static bool run_round(Campaign *campaign, Arena *arena, size_t size, Error *error)
{
    CaseList programs = {ARENA_NEW(arena, const Case *, size), size};
    for (size_t i = 0; i < size; i++)
        if (!(programs.items[i] = next_program(campaign, arena)))
            return error_set(error, "none of %d random programs in a row suits the device",
                             MOST_MISSES_IN_A_ROW);
    const CaseResult *results = case_executor_run(campaign->executor, arena, programs, error);
    for (size_t i = 0; results && i < size; i++)
        if (!record(campaign, programs.items[i], results[i], error))
            return false;
    return results != NULL;
}

static bool run_rounds(Campaign *campaign, Error *error)
{
    size_t wanted = campaign->session->header.case_count;
    bool fine = true;
    for (size_t size = FIRST_ROUND; fine && campaign->tally.run < wanted && has_time(campaign);
         size = MIN(2 * size, LARGEST_ROUND)) {
        Arena arena = {0};
        fine = run_round(campaign, &arena, MIN(size, wanted - campaign->tally.run), error);
        arena_free(&arena);
    }
    return fine;
}

/* How many programs fit into a time is known only afterwards. The number can only get shorter. */
static bool correct_header(Session *session, size_t case_count, Error *error)
{
    Text old = {0}, line = {0};
    header_to_line(&session->header, &old);
    session->header.case_count = session->header.selected_count = case_count;
    header_to_line(&session->header, &line);
    FILE *file = fopen(session->journal.path, "r+e");
    bool written =
        file && fprintf(file, "%-*.*s", (int)old.length - 1, (int)line.length - 1, line.bytes) >= 0;
    written = file && fclose(file) == 0 && written;
    text_free(&old);
    text_free(&line);
    return written || error_set(error, "%s: %s", session->journal.path, strerror(errno));
}

static void describe_programs(const Campaign *campaign, RunHeader *header)
{
    static const char *pattern = FUZZ_PATTERN;
    uint64_t count = campaign->request->count;
    header->patterns = &pattern;
    header->pattern_count = header->shard = header->shard_count = 1;
    header->selection =
        arena_printf(&campaign->session->arena, RANDOM_CASE_PREFIX "%" PRIu64, header->seed);
    header->case_count = header->selected_count = count ? count : RESULTS_MAX_CASES;
}

static RunOutcome run_in_session(Campaign *campaign, Error *error)
{
    Session *session = campaign->session;
    describe_programs(campaign, &session->header);
    if (!session_open_journal(session, error))
        return RUN_BROKE_OFF;
    Text text = {0};
    text_add(&text, "Fuzzing ");
    describe_device(&text, &session->header.device);
    text_printf(&text, "%s, seed %" PRIu64, session->header.device.emulated ? ", emulated" : "",
                session->header.seed);
    print(&text);
    campaign->started = campaign->last_progress = clock_seconds();
    bool whole = run_rounds(campaign, error);
    whole = session_close_journal(session, error) &&
            correct_header(session, campaign->tally.run, error) && whole;
    campaign->tally.seconds = clock_seconds() - campaign->started;
    sum_up_campaign(&text, &session->header, &campaign->tally, &campaign->causes, session->folder);
    text_printf(&text, "Results: %s", session->journal.path);
    print(&text);
    return whole ? score_outcome(&session->score) : RUN_BROKE_OFF;
}

RunOutcome run_campaign(const CampaignRequest *request, Error *error)
{
    Campaign campaign = {.request = request};
    SessionRequest session = request->session;
    session.expect.other_trials = true;
    campaign.executor = case_executor_open(&session, (Ticker){tick, &campaign}, error);
    if (!campaign.executor)
        return RUN_BROKE_OFF;
    campaign.session = case_executor_session(campaign.executor);
    campaign.causes = (FuzzCauses){&campaign.session->expectations};
    RunOutcome outcome = run_in_session(&campaign, error);
    arena_free(&campaign.causes.arena);
    case_executor_close(campaign.executor);
    return outcome;
}
