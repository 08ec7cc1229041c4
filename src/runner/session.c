#include "runner/session.h"

#include "results/run_folder.h"
#include "shader/hlsl.h"
#include "shader/versions.h"

#include <signal.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

static volatile sig_atomic_t interruption;
static struct sigaction usual_sigint, usual_sigterm;

int run_interrupted_by(void)
{
    return interruption;
}

static void note_interruption(int number)
{
    interruption = number;
}

const char *default_run_folder(Arena *arena, JournalMode mode, Error *error)
{
    return mode == JOURNAL_RESUME ? run_folder_latest(arena, error)
                                  : run_folder_create(arena, error);
}

BatchList plan_batches_at(Arena *arena, CaseList cases, Depth depth, bool no_batch)
{
    return plan_batches(arena, cases, no_batch || depth == DEPTH_EXHAUSTIVE);
}

RunHeader session_header(Arena *arena, const SessionRequest *request, const DeviceCaps *caps)
{
    const EngineOptions *options = &request->engine;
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
        .validate = options->target.validate,
        .strict = request->expect.strict,
        .timeout = options->timeout == DEFAULT_TIMEOUT_SECONDS ? 0 : options->timeout,
        .baselines = request->expect.baselines,
        .skips = request->expect.skips,
        .flakes = request->expect.flakes,
        .known = request->expect.known,
        .program = getenv("WAVECTS_LAUNCHER"),
    };
}

static bool check_tools(const SessionRequest *request, const DeviceCaps *caps, Error *error)
{
    if (request->driver && strcasecmp(request->driver, caps->id) != 0)
        return error_set(error, "the driver here is %s, not %s; leave out --driver to run on it",
                         caps->id, request->driver);
    HlslCompiler compiler = {request->engine.hlsl_compiler, request->engine.timeout};
    return !compiler.command || check_hlsl_compiler(compiler, caps, error);
}

bool session_open(Session *session, const SessionRequest *request, Error *error)
{
    *session = (Session){*request};
    EngineOptions options = request->engine;
    options.foreseen = expectations_foresee;
    options.foreseen_context = &session->expectations;
    ExpectationFiles files = request->expect;
    files.outside_hlsl = options.hlsl_compiler != NULL;
    files.other_trials = request->expect.other_trials || options.seed ||
                         (options.depth != DEPTH_STANDARD && options.depth != DEPTH_QUICK);
    if (!expectations_load(&session->expectations, files, error) ||
        !(session->engine = engine_open(&options, error)))
        return false;
    const DeviceCaps *caps = engine_caps(session->engine);
    session->header = session_header(&session->arena, request, caps);
    return check_tools(request, caps, error) &&
           expectations_add_built_in(&session->expectations, caps, error);
}

void session_close(Session *session)
{
    if (session->engine)
        engine_close(session->engine);
    expectations_free(&session->expectations);
    arena_free(&session->arena);
}

/* The folder comes after the device, so that a run that can't start leaves nothing behind. */
bool session_open_journal(Session *session, Error *error)
{
    const SessionRequest *request = &session->request;
    Arena *arena = &session->arena;
    const char *folder =
        request->folder ? request->folder : default_run_folder(arena, request->mode, error);
    if (!folder ||
        (request->mode == JOURNAL_OVERWRITE && !run_folder_remove_devices(arena, folder, error)) ||
        !journal_open(&session->journal, arena, folder, &session->header, request->mode, error))
        return false;
    session->folder = folder;
    /* Without workers a hung driver would never let the handler's flag be seen, and need not: each
     * finished case is already in the file. */
    struct sigaction handler = {.sa_handler = note_interruption, .sa_flags = SA_RESTART};
    const struct sigaction *action = request->engine.no_fork ? NULL : &handler;
    sigaction(SIGINT, action, &usual_sigint);
    sigaction(SIGTERM, action, &usual_sigterm);
    return true;
}

bool session_close_journal(Session *session, Error *error)
{
    sigaction(SIGINT, &usual_sigint, NULL);
    sigaction(SIGTERM, &usual_sigterm, NULL);
    return journal_close(&session->journal, error);
}

static bool pass_result_on(void *context, CaseResult *result, Error *error)
{
    const EngineListener *listener = context;
    return listener->on_result(listener->context, result, error);
}

static bool tick(void *context, Error *error)
{
    const EngineListener *listener = context;
    return (!listener->on_tick || listener->on_tick(listener->context, error)) &&
           (!interruption || error_set(error, "interrupted"));
}

bool session_run(Session *session, BatchList batches, EngineListener listener, Error *error)
{
    return engine_run(session->engine, batches, &(EngineListener){pass_result_on, tick, &listener},
                      error);
}

bool session_record(Session *session, const CaseResult *result, Error *error)
{
    if (session->folder && !journal_add(&session->journal, result, error))
        return false;
    score_result(&session->score, result);
    return true;
}
