#include "bench/figures.h"

#include "base/text.h"
#include "cases/bench_shader.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { BRIEF_TRIES = 5 };

const Benchmark figures[] = {
    {"reference", "the reference work", "run", .reference_work = true},
    {"quick", "the quick depth", "run", ARGUMENTS("--depth=quick")},
    {"one", "one case, from start to verdict", "run",
     ARGUMENTS("khr.add.exclusive.i32.branch.varying"), .brief = true},
    {"list", "the names of the standard cases", "list", .brief = true},
    {"launcher", "the same through the launcher, on an up-to-date build", "list", .brief = true,
     .through_launcher = true},
    {"oracle", "the oracle alone, on a kernel of 65,536 invocations", "run",
     ARGUMENTS(BENCH_SHADER_NAME, "--device=" ORACLE_DEVICE), .has_own_device = true},
    {"unbatched", "the reference work with one shader a case", "run", ARGUMENTS("--no-batch"),
     .compared_with = "reference", .reference_work = true, .takes_minutes = true},
    {"tenfold", "over ten times the reference work's cases, to compare memory", "run",
     ARGUMENTS("khr.*"), .compared_with = "reference", .takes_minutes = true},
    {"masks", "one 32-bit case under every active mask", "run",
     ARGUMENTS("khr.add.exclusive.i32.branch.varying", "--depth=exhaustive"),
     .takes_minutes = true},
    {"default", "the whole default run", "run", .takes_minutes = true},
};
const size_t figure_count = COUNT_OF(figures);

const Benchmark *figure_named(const char *name, Error *error)
{
    for (size_t i = 0; i < figure_count; i++)
        if (strcasecmp(figures[i].name, name) == 0)
            return &figures[i];
    error_set(error, "there is no figure called '%s'; there are: all", name);
    for (size_t i = 0; i < figure_count; i++)
        error_set(error, "%s, %s", error->text, figures[i].name);
    return NULL;
}

bool figure_runs_cases(const Benchmark *figure)
{
    return strcmp(figure->command, "run") == 0;
}

static const char *find_program(Arena *arena, const Benchmark *figure, Error *error)
{
    if (figure->through_launcher) {
        if (access("tools/setup.sh", F_OK) == 0 && access("wavects", X_OK) == 0)
            return "./wavects";
        error_set(error, "the launcher is measured from the root of a checkout");
        return NULL;
    }
    char *path = arena_alloc(arena, PATH_MAX, 1);
    if (realpath("/proc/self/exe", path))
        return path;
    error_set(error, "/proc/self/exe: %s", strerror(errno));
    return NULL;
}

static void add_word(Arena *arena, ArgumentList *command, const char *word)
{
    *ARENA_PUSH(arena, command->items, command->count) = word;
}

/* The operator, mode and type triples of dEQP-VK.subgroups.arithmetic.compute, in two flows. */
static void add_reference_patterns(Arena *arena, ArgumentList *command)
{
    static const char *const modes[] = {"reduce", "inclusive", "exclusive"};
    static const char *const flows[] = {"uniform", "branch"};
    for (size_t m = 0; m < COUNT_OF(modes); m++)
        for (size_t f = 0; f < COUNT_OF(flows); f++)
            add_word(arena, command,
                     arena_printf(arena, "khr.*.%s.*.%s.varying", modes[m], flows[f]));
}

bool figure_command(Arena *arena, const Benchmark *figure, const BenchOptions *options,
                    ArgumentList *command, Error *error)
{
    const char *program = find_program(arena, figure, error);
    if (!program)
        return false;
    *command = (ArgumentList){0};
    add_word(arena, command, program);
    add_word(arena, command, figure->command);
    if (figure->reference_work && options->selection)
        add_word(arena, command, options->selection);
    else if (figure->reference_work)
        add_reference_patterns(arena, command);
    for (const char *const *word = figure->arguments; word && *word; word++)
        add_word(arena, command, *word);
    if (figure_runs_cases(figure) && options->device && !figure->has_own_device)
        add_word(arena, command, arena_printf(arena, "--device=%s", options->device));
    if (figure_runs_cases(figure) && options->jobs)
        add_word(arena, command, arena_printf(arena, "--jobs=%" PRIu64, options->jobs));
    return true;
}

static int by_wall_time(const void *a, const void *b)
{
    double left = ((const Measurement *)a)->wall_seconds;
    double right = ((const Measurement *)b)->wall_seconds;
    return (left > right) - (left < right);
}

/* The median also leaves out the build that the launcher's first try may need. */
bool figure_measure(const Benchmark *figure, ArgumentList command, Measurement *measurement,
                    Error *error)
{
    Measurement tries[BRIEF_TRIES];
    size_t count = figure->brief ? BRIEF_TRIES : 1;
    for (size_t i = 0; i < count; i++)
        if (!measure_command(command, figure_runs_cases(figure), &tries[i], error))
            return false;
    qsort(tries, count, sizeof *tries, by_wall_time);
    *measurement = tries[count / 2];
    return true;
}
