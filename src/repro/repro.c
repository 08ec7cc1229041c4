#include "repro/repro.h"

#include "base/escape.h"
#include "base/file.h"
#include "cases/context/shader.h"
#include "cases/shader_file.h"
#include "execute/shader/prepare.h"
#include "ir/pinned.h"
#include "reduce/draft.h"
#include "reduce/pin.h"
#include "report/describe.h"
#include "report/lane_table.h"
#include "repro/reproducer.h"
#include "results/describe_run.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>

enum { LONGEST_ORIGIN = 80 };

static void take_header(Arena *arena, const RunHeader *header, ReproRequest *request)
{
    EngineOptions *engine = &request->engine;
    engine->seed = header->seed;
    if (!engine->target.selector) {
        request->seen_on = arena_copy(arena, &header->device, 1, sizeof header->device);
        engine->target.selector = request->seen_on->selector;
        engine->target.compile_only |= header->device.compile_only;
    }
    if (!request->cases_folder)
        request->cases_folder = header->cases_folder;
}

static bool take_result(Arena *arena, const CaseResult *found, const ResultsReader *reader,
                        ReproRequest *request, Error *error)
{
    CaseResult result = result_copy(arena, found);
    if (result.verdict.status < STATUS_WARN)
        return error_set(error, "%s did not go wrong in %s: its status is %s", result.name,
                         reader->path, status_names[result.verdict.status]);
    /* Results get passed around, so a command in them is never run unasked. */
    const char *compiler = reader->header.hlsl_compiler;
    if (compiler && !request->engine.hlsl_compiler && starts_with(result.name, "hlsl."))
        return error_set(error,
                         "%s was made with another HLSL compiler; if you trust this command, give "
                         "it to --hlsl-compiler: %s",
                         reader->path, compiler);
    const char *depth = reader->header.depth;
    if (depth && strcmp(depth, depth_names[DEPTH_EXHAUSTIVE]) == 0)
        request->exhaustive_trial = result.verdict.evidence;
    if (result.batch_count) {
        request->names = result.batch;
        request->name_count = result.batch_count;
    } else if (starts_with(result.name, SHADER_PREFIX)) {
        const char *pattern = pattern_for_case(&reader->header, result.name);
        request->names = arena_copy(arena, &pattern, 1, sizeof pattern);
        request->shader_flags = reader->header.shader_flags;
    }
    return true;
}

bool repro_take_from_run(Arena *arena, const char *results, ReproRequest *request, Error *error)
{
    ResultsReader reader;
    if (!results_open(&reader, arena, results, error))
        return false;
    take_header(arena, &reader.header, request);
    const char *name = request->names[0];
    name = is_shader_path(name) ? shader_case_name(arena, name) : name;
    ReadStep step = READ_RESULT;
    bool found = false, taken = false;
    while (step == READ_RESULT && !found) {
        Arena scratch = {0};
        CaseResult result;
        step = results_next(&reader, &scratch, &result, error);
        found = step == READ_RESULT && strcasecmp(result.name, name) == 0;
        taken = found && take_result(arena, &result, &reader, request, error);
        arena_free(&scratch);
    }
    if (step == READ_END)
        error_set(error, "%s has no result for '%s'", reader.path, request->names[0]);
    results_close(&reader);
    return taken;
}

/* One case, with one verdict for all its parts. */
static const Case *merge_contexts(Arena *arena, Batch batch)
{
    Draft draft = draft_of(arena, context_shader(arena, batch));
    draft.shader->extra_parts = 0;
    return draft.subject;
}

static const Case *find_subject(Arena *arena, const ReproRequest *request, Error *error)
{
    if (request->name_count == 1) {
        const Case *named = find_case(arena, request->cases_folder, request->names[0], error);
        if (named &&
            !apply_shader_flags(arena, &request->shader_flags, (CaseList){&named, 1}, error))
            return NULL;
        const Evidence *trial = &request->exhaustive_trial;
        return named && !named->shader && trial->row_count
                   ? pin_sweep_evidence(arena, named, request->engine.seed, trial)
                   : named;
    }
    Selection selection = {request->names, request->name_count, DEPTH_STANDARD,
                           request->cases_folder};
    CaseList cases;
    if (!select_cases(arena, &selection, &cases, error))
        return NULL;
    BatchList batches = plan_batches(arena, cases, false);
    if (batches.count == 1 && !cases.items[0]->shader)
        return (cases.items[0]->context ? merge_contexts : merge_batch)(arena, batches.items[0]);
    error_set(error, "these cases don't share a shader; name one, or those of one batch");
    return NULL;
}

static bool folder_is_free(const ReproRequest *request, Error *error)
{
    DIR *folder = opendir(request->folder);
    if (!folder)
        return errno == ENOENT || error_set(error, "%s: %s", request->folder, strerror(errno));
    unsigned entries = 0;
    while (readdir(folder))
        entries++;
    closedir(folder);
    return request->overwrite || entries <= 2 ||
           error_set(error, "%s is not empty; --overwrite writes into it anyway", request->folder);
}

static void say(const Reproducer *reproducer, const char *format, const char *detail)
{
    Text text = {0};
    add_printable(&text, detail);
    printf("%s%s\n", format, text_finish(&text, reproducer->arena));
    fflush(stdout);
}

static bool see_failure(const Reproducer *reproducer, const ReproRequest *request,
                        FailingCase *failure, Error *error)
{
    const DeviceCaps *caps = case_executor_caps(reproducer->executor);
    if (!is_driver_of_run(request, caps, error) ||
        !look_for_failure(reproducer->executor, reproducer->arena, failure, LOOKS, error) ||
        !is_worth_reproducing(reproducer, &failure->result, error))
        return false;
    const Verdict *verdict = &failure->result.verdict;
    say(reproducer, "Shrinking ",
        arena_printf(reproducer->arena, "%s (%s on %s)", reproducer->origin,
                     status_names[verdict->status], caps->id));
    return true;
}

static Case *with_shrunk_name(const Reproducer *reproducer)
{
    Case *named = draft_of(reproducer->arena, reproducer->shrunk.smallest.subject).subject;
    bool prefixed = starts_with(reproducer->origin, PINNED_PREFIX);
    named->name = arena_printf(reproducer->arena, "%s%.*s-shrunk", prefixed ? "" : PINNED_PREFIX,
                               LONGEST_ORIGIN, reproducer->origin);
    return named;
}

static void sum_up(const Reproducer *reproducer, const char *folder)
{
    const Shrunk *shrunk = &reproducer->shrunk;
    Text text = {0};
    text_add(&text, "\n");
    add_printable_lines(
        &text, shrunk->smallest.subject->shader ? reproducer->source : reproducer->case_file, "");
    text_add(&text, "\n\n");
    describe_reason(&text, &shrunk->smallest.result);
    text_add(&text, "\n\n");
    if (shrunk->smallest.result.verdict.evidence.row_count) {
        add_lane_table(&text, &shrunk->smallest.result.verdict, "", false);
        text_add(&text, "\n");
    }
    unsigned lines = 0;
    for (const char *c = reproducer->source; *c; c++)
        lines += *c == '\n';
    printf("%sAfter %u runs the shader has %u lines.%s\n", text_finish(&text, reproducer->arena),
           shrunk->runs, lines, shrunk->out_of_time ? " More --time might make it smaller." : "");
    if (!reproducer->dispatched)
        puts("There is no repro.c for this failure; case.yaml repeats it.");
    say(reproducer, "Reproducer: ", folder);
}

static bool find_smallest(Reproducer *reproducer, const ReproRequest *request, const Case *subject,
                          Error *error)
{
    FailingCase failure = {subject};
    reproducer->header = case_executor_session(reproducer->executor)->header;
    return see_failure(reproducer, request, &failure, error) &&
           make_folders(request->folder, error) &&
           shrink(reproducer->executor, reproducer->arena, &failure,
                  (ShrinkOptions){true, request->seconds}, &reproducer->shrunk, error);
}

static bool write_reproducer(Reproducer *reproducer, const Case *original, const char *folder,
                             Error *error)
{
    /* The random data of a user's shader goes by its name. */
    if (!case_is_users_shader(original))
        reproducer->shrunk.smallest.subject = with_shrunk_name(reproducer);
    bool whole = reproducer->shrunk.smallest.subject->shader;
    if (!(whole ? record_shader : record_steps)(reproducer, error) ||
        !write_folder(reproducer, folder, error))
        return false;
    sum_up(reproducer, folder);
    return true;
}

static bool shrink_into_folder(Reproducer *reproducer, const ReproRequest *request,
                               const Case *subject, Error *error)
{
    EngineOptions options = request->engine;
    options.wrap_target = capture_wrap;
    HlslCompiler compiler = {options.hlsl_compiler, options.timeout};
    if (folder_is_free(request, error) &&
        check_users_shaders((CaseList){&subject, 1}, options.seed, compiler, &(uint64_t){0},
                            error) &&
        (options.context = reproducer->capture = capture_open(error))) {
        reproducer->origin = subject->name;
        reproducer->executor = case_executor_open(&(SessionRequest){options, .expect.strict = true},
                                                  (Ticker){0}, error);
    }
    bool made = reproducer->executor && find_smallest(reproducer, request, subject, error) &&
                write_reproducer(reproducer, subject, request->folder, error);
    if (reproducer->executor)
        case_executor_close(reproducer->executor);
    capture_close(reproducer->capture);
    return made;
}

bool make_reproducer(const ReproRequest *request, Error *error)
{
    Arena arena = {0};
    Reproducer reproducer = {.arena = &arena, .timeout = request->engine.timeout};
    const Case *subject = find_subject(&arena, request, error);
    bool made = subject && shrink_into_folder(&reproducer, request, subject, error);
    arena_free(&arena);
    return made;
}
