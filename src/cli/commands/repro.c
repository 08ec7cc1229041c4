#include "repro/repro.h"
#include "cli/commands.h"
#include "cli/engine_flags.h"
#include "cli/shader_flags.h"

enum { DEFAULT_SECONDS = 600, REPRO_TIMEOUT_SECONDS = 20, LONGEST_SECONDS = 1000000 };

static ReproRequest request;
static const char *from;
static uint64_t seconds = DEFAULT_SECONDS, timeout = REPRO_TIMEOUT_SECONDS;

static const Option options[] = {
    {"out", "DIR", "The folder to write. It must be new or empty.", .text = &request.folder},
    {"from", "RESULTS_DIR", "Take the device, seed, case files and batch from this run.",
     .text = &from},
    {"device", "D", "As for run.", .text = &request.engine.target.selector, .once = true},
    COMPILE_ONLY_OPTION(request.engine.target.compile_only),
    {"seed", "N", "The seed of the run in which the case failed (default: 0).",
     .number = &request.engine.seed},
    {"cases", "DIR", "A folder of further case files.", .text = &request.cases_folder,
     .once = true},
    {"overwrite", .help = "Write into --out even if it holds files.", .flag = &request.overwrite},
    {"time", "SECONDS", "Stop shrinking after this long (default: 600).", .number = &seconds,
     .min = 1, .max = LONGEST_SECONDS},
    {"timeout", "SECONDS", "The limit for one compilation or one dispatch (default: 20).",
     .number = &timeout, .min = 1, .max = LONGEST_SECONDS},
    {"hlsl-compiler", "COMMAND", "Compile HLSL with this command in place of glslang.",
     .text = &request.engine.hlsl_compiler},
    SHADER_OPTIONS(request.shader_flags),
    {0},
};

static ExitStatus repro(Positionals names)
{
    if (!request.folder || !*request.folder)
        return complain("repro needs --out DIR");
    if (from && (request.engine.seed || names.count > 1))
        return complain("--from gives the seed and the batch; name one case, without --seed");
    request.names = names.items;
    request.name_count = names.count;
    request.seconds = (double)seconds;
    request.engine.timeout = (unsigned)timeout;
    Arena arena = {0};
    Error error;
    bool made = (!from || repro_take_from_run(&arena, from, &request, &error)) &&
                make_reproducer(&request, &error);
    arena_free(&arena);
    return made ? EXIT_CLEAN : complain("%s", error.text);
}

const Command repro_command = {
    .name = "repro",
    .usage = "CASE... --out DIR [--from RESULTS_DIR | --device D --seed N]",
    .summary = "Shrink a failing case into a folder for a driver's bug report",
    .details =
        "It shrinks the program, type, mask and values for as long as the case fails in the "
        "same way. The folder gets a report, the shader, a C program, an Amber script, a case "
        "file and, from an emulated target, the machine code. Name several cases only if "
        "they fail together in one shader. Of a whole shader it shrinks the GLSL and the data.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options = options,
    .examples = (const Example[]){{"khr.min.exclusive.i64.branch.varying --from nightly --out bug",
                                   "A failure from an earlier run"},
                                  {"fuzz.7.1234 --device llvmpipe --out bug", "A fuzz finding"},
                                  {0}},
    .run = repro,
};
