/* The options of every command that drives the engine. */
#pragma once

#include "cli/command.h"
#include "runner/options.h"

typedef struct {
    Words devices;
    const char *driver, *cases_folder, *hlsl_compiler;
    unsigned depth;
    uint64_t seed, jobs, timeout, repeats;
    bool validate, compile_only;
    bool has_depth, has_seed, has_timeout;
} EngineFlags;

// clang-format off
#define DEFAULT_ENGINE_FLAGS {.timeout = DEFAULT_TIMEOUT_SECONDS, .repeats = DEFAULT_REPEATS}

#define DRIVER_OPTION(variable)                                                                    \
    {"driver", "ID", "Refuse any driver but this one, as 'wavects devices' names it.",             \
     .text = &(variable)}

#define COMPILE_ONLY_OPTION(variable)                                                              \
    {"compile-only", .help = "Only create the pipelines. Nothing runs, so no value is checked.",   \
     .flag = &(variable)}

/* Rows for a table of options, which fill in `flags`. */
#define ENGINE_OPTIONS(flags)                                                                      \
    {"device", "D",                                                                                \
     "An index or part of a name from 'wavects devices', an emulated GPU such as radv:gfx9, or a " \
     "compiler alone, such as nvk:ad102, turnip:a750 or honeykrisp. By default the best GPU, "     \
     "else lavapipe.", .list = &(flags).devices},                                                  \
    COMPILE_ONLY_OPTION((flags).compile_only),                                                     \
    DRIVER_OPTION((flags).driver),                                                                 \
    {"depth", .help = "How many cases and trials (default: standard).",                            \
     .choice = &(flags).depth, .choices = depth_names, .choice_count = DEPTH_COUNT,                \
     .given = &(flags).has_depth},                                                                 \
    {"seed", "N", "Decides the data, together with each case's name (default: 0).",                \
     .number = &(flags).seed, .given = &(flags).has_seed},                                         \
    {"cases", "DIR", "A folder of further case files.",                                            \
     .text = &(flags).cases_folder, .once = true},                                                 \
    {"jobs", "N", "How many processes use the device at once.",                                    \
     .number = &(flags).jobs, .min = 1, .max = MAX_JOBS},                                          \
    {"timeout", "SECONDS", "The limit for one compilation or one dispatch.",                       \
     .number = &(flags).timeout, .min = 1, .max = 1000000, .given = &(flags).has_timeout},         \
    {"repeats", "N", "How often a failure is run again to tell fail from flake (default: 5).",     \
     .number = &(flags).repeats, .max = 1000},                                                     \
    {"validate", .help = "Load the Khronos validation layer; its messages are errors.",            \
     .flag = &(flags).validate},                                                                   \
    {"hlsl-compiler", "COMMAND", "Compile HLSL with this command in place of glslang. No shell is used. {in} and {out} " \
 "stand for the two files; dxc, slangc and glslangValidator need no arguments.",            \
     .text = &(flags).hlsl_compiler}
// clang-format on

static inline EngineOptions engine_options_from(const EngineFlags *flags)
{
    return (EngineOptions){
        .target = {.selector = flags->devices.count ? flags->devices.items[0] : NULL,
                   .validate = flags->validate,
                   .compile_only = flags->compile_only},
        .seed = flags->seed,
        .depth = (Depth)flags->depth,
        .hlsl_compiler = flags->hlsl_compiler,
        .jobs = (unsigned)flags->jobs,
        .timeout = (unsigned)flags->timeout,
        .repeats = (unsigned)flags->repeats,
    };
}
