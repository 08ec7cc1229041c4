#include "runner/run.h"
#include "cli/commands.h"
#include "cli/engine_flags.h"
#include "cli/run_status.h"
#include "cli/shader_flags.h"
#include "execute/shader/prepare.h"
#include "results/describe_run.h"
#include "runner/case_list.h"
#include "runner/rerun.h"
#include "runner/several_devices.h"
#include "target/shim/targets.h"

static EngineFlags flags = DEFAULT_ENGINE_FLAGS;
static RunRequest request;
static const char *shard = "1/1";
static ShaderFlags shader_flags;
static bool resume, overwrite, bisect;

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
     .list = &request.session.expect.baselines},
    {"write-baseline", "FILE",
     "Write this run's failures as a baseline. If FILE is also a --baseline, update it.",
     .text = &request.write_baseline},
    {"skips", "FILE", "Regular expressions for cases that must not run.",
     .list = &request.session.expect.skips},
    {"flakes", "FILE", "Regular expressions for cases whose failures don't count.",
     .list = &request.session.expect.flakes},
    {"known", "FILE", "Known bugs to use in place of the built-in ones.",
     .text = &request.session.expect.known, .once = true},
    {"strict", .help = "Let no known bug excuse a failure.",
     .flag = &request.session.expect.strict},
    {"fail-fast", .help = "Stop at the first unexpected result.", .flag = &request.fail_fast},
    {"case-list", "FILE", "More names or patterns, one a line.",
     .list = &request.source.case_lists},
    {"rerun", "DIR",
     "Run what went wrong there, by default with its driver, seed and depth. Patterns narrow that.",
     .text = &request.source.rerun, .once = true},
    {"bisect",
     .help =
         "For git bisect run. Implies --strict, and exits with 0 for good, 1 for bad, and 125 if "
         "nothing can be said.",
     .flag = &bisect},
    {"no-fork", .help = "Run in one process, for a debugger. A crash or a hang then ends the run.",
     .flag = &request.session.engine.no_fork},
    {"no-batch", .help = "Give each case a shader of its own, and show the driver's output live.",
     .flag = &request.no_batch},
    SHADER_OPTIONS(shader_flags),
    {"dump", "DIR", "Write its buffers after the run, raw, as SET-BINDING.bin.",
     .text = &shader_flags.dump_folder},
    {0},
};

static const Example examples[] = {
    {"", "The standard cases on the best device"},
    {"'khr.add.*' '!*.f16*' --device llvmpipe", "Additions, but not of halves, on lavapipe"},
    {"scan.comp --groups 16", "A shader of your own, judged by the CPU oracle"},
    {"scan.comp --device oracle", "The same without a driver, at subgroup sizes 4 to 128"},
    {"--depth full --shard 2/4 --baseline fails.txt --out shard2", "One of four CI jobs"},
    {"--device turnip:a750", "Turnip's compiler, without a GPU; nothing runs"},
    {"--rerun nightly --fail-fast", "Are last night's failures fixed?"},
    {"khr.add.exclusive.i32.branch.varying --no-fork --repeats 0",
     "One case, once, for a debugger"},
    {0},
};

static bool check_options(Error *error)
{
    if (resume && overwrite)
        return error_set(error, "--resume and --overwrite contradict each other");
    if (request.fail_fast && request.write_baseline)
        return error_set(error, "--write-baseline needs a whole run, not --fail-fast");
    if (request.source.rerun && request.source.case_lists.count)
        return error_set(error, "give one of --rerun and --case-list");
    const char *for_one = request.write_baseline           ? "write-baseline"
                          : request.session.engine.no_fork ? "no-fork"
                          : shader_flags.dump_folder       ? "dump"
                          : flags.driver                   ? "driver"
                                                           : NULL;
    return !for_one || !names_several_devices(flags.devices) ||
           error_set(error, "--%s needs one device, not several or --device all", for_one);
}

/* Results get passed around, so a command in them is never run unasked. */
static bool check_compiler(const Rerun *rerun, Error *error)
{
    const char *compiler = rerun->header->hlsl_compiler;
    for (size_t i = 0; compiler && !flags.hlsl_compiler && i < rerun->names.count; i++)
        if (starts_with(rerun->names.items[i], "hlsl."))
            return error_set(error,
                             "%s was made with another HLSL compiler; if you trust this command, "
                             "give it to --hlsl-compiler: %s",
                             request.source.rerun, compiler);
    return true;
}

/* They are refused where no shader file is selected. */
static void take_shader_defaults(const Rerun *rerun)
{
    const ShaderFlags *earlier = &rerun->header->shader_flags;
    for (size_t i = 0; i < rerun->names.count; i++) {
        if (!starts_with(rerun->names.items[i], SHADER_PREFIX))
            continue;
        shader_flags.groups = shader_flags.groups ? shader_flags.groups : earlier->groups;
        shader_flags.fill = shader_flags.fill ? shader_flags.fill : earlier->fill;
        shader_flags.buffers = shader_flags.buffers.count ? shader_flags.buffers : earlier->buffers;
        shader_flags.size = shader_flags.size ? shader_flags.size : earlier->size;
    }
}

static void take_defaults(Rerun *rerun)
{
    const RunHeader *header = rerun->header;
    if (!flags.devices.count && *rerun->device) {
        flags.devices = (Words){&rerun->device, 1};
        flags.compile_only |= header->device.compile_only;
    }
    if (!flags.has_seed)
        flags.seed = header->seed;
    if (!flags.has_timeout && header->timeout)
        flags.timeout = header->timeout;
    if (!flags.cases_folder)
        flags.cases_folder = header->cases_folder;
    for (unsigned depth = 0; !flags.has_depth && depth < DEPTH_COUNT; depth++)
        if (same_text(header->depth, depth_names[depth]))
            flags.depth = depth;
    flags.validate |= header->validate;
    take_shader_defaults(rerun);
}

/* The command line's patterns come last, so that they can exclude what a list names. */
static bool gather_patterns(Arena *arena, Rerun *rerun, Words *patterns, Error *error)
{
    const CaseSource *source = &request.source;
    if (source->rerun) {
        if (!rerun_load(rerun, source->rerun, source->patterns, bisect, error))
            return false;
        take_defaults(rerun);
        if (!rerun->header->device.compile_only &&
            (flags.compile_only || (flags.devices.count && is_shim_selector(*flags.devices.items))))
            return error_set(error, "%s ran its cases, and only compiling them can't repeat that",
                             source->rerun);
        for (size_t i = 0; i < rerun->names.count; i++)
            *ARENA_PUSH(arena, patterns->items, patterns->count) =
                pattern_for_case(rerun->header, rerun->names.items[i]);
        return check_compiler(rerun, error);
    }
    if (!read_case_lists(arena, source->case_lists, flags.cases_folder, patterns, error))
        return false;
    for (size_t i = 0; i < source->patterns.count; i++)
        *ARENA_PUSH(arena, patterns->items, patterns->count) = source->patterns.items[i];
    return true;
}

static bool prepare_request(Arena *arena, Words patterns, Error *error)
{
    bool no_fork = request.session.engine.no_fork;
    request.session.engine = engine_options_from(&flags);
    request.session.engine.no_fork = no_fork;
    request.session.engine.may_bundle = true;
    request.session.engine.may_reroll = !bisect && !request.source.rerun;
    request.session.engine.live_output = request.no_batch;
    request.session.expect.strict |= bisect;
    request.session.driver = flags.driver;
    request.session.mode = resume ? JOURNAL_RESUME : overwrite ? JOURNAL_OVERWRITE : JOURNAL_NEW;
    request.selection = (Selection){patterns.items, patterns.count, request.session.engine.depth,
                                    flags.cases_folder, shader_flags};
    const TargetOptions *target = &request.session.engine.target;
    if (shader_flags.dump_folder && (target->compile_only || is_shim_selector(target->selector)))
        return error_set(error, "--dump needs a device that runs the shader, not only compiles it");
    HlslCompiler compiler = {flags.hlsl_compiler, (double)flags.timeout};
    return shard_parse(shard, &request.shard, error) &&
           select_cases(arena, &request.selection, &request.cases, error) &&
           check_users_shaders(request.cases, flags.seed, compiler, &request.shader_digest, error);
}

static void explain(const Error *error)
{
    complain("%s", error->text);
}

static bool plan(Arena *arena, Rerun *rerun, Error *error)
{
    Words patterns = {0};
    if (!check_options(error) || !gather_patterns(arena, rerun, &patterns, error) ||
        !prepare_request(arena, patterns, error))
        return false;
    if (request.source.rerun && !request.no_batch)
        request.batches = rerun_batches(rerun, request.cases);
    return true;
}

static ExitStatus run(Positionals patterns)
{
    Arena arena = {0};
    Error error;
    Score score = {0};
    Rerun rerun = {0};
    request.source.patterns = (Words){(const char **)patterns.items, patterns.count};
    if (!plan(&arena, &rerun, &error)) {
        explain(&error);
        score.lacks_results = true;
    } else if (names_several_devices(flags.devices)) {
        run_on_several(&request, flags.devices, &score, explain);
    } else if (!run_on_device(&request, &score, &error)) {
        explain(&error);
    }
    rerun_free(&rerun);
    arena_free(&arena);
    return bisect ? status_for_bisect(&score) : status_of_run(score_outcome(&score));
}

const Command run_command = {
    .name = "run",
    .usage = "[PATTERN...] [OPTION...]",
    .summary = "Run cases on a device and check every lane",
    .details =
        "A pattern is a case's name, or a glob whose * crosses dots; !PATTERN excludes. It may "
        "also be a compute shader: a .comp, .hlsl, .spv or .spvasm file. "
        "Without any, all cases of the depth run. --device all runs on every device. --device, "
        "--baseline, --skips and --flakes may be repeated, and add up; with several devices each "
        "gets a subfolder. There is a job for each core unless --jobs says otherwise, and "
        "the timeout is 60 seconds.",
    .max_operands = ANY_NUMBER,
    .options = options,
    .examples = examples,
    .run = run,
};
