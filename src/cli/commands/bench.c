#include "bench/print.h"
#include "cli/commands.h"
#include "runner/options.h"

#include <stdio.h>
#include <strings.h>

static BenchOptions options;

static bool choose_figures(Positionals names, bool *chosen, Error *error)
{
    bool all = false;
    for (size_t i = 0; i < names.count; i++) {
        const Benchmark *figure = figure_named(names.items[i], error);
        if (figure)
            chosen[figure - figures] = true;
        else if (strcasecmp(names.items[i], "all") == 0)
            all = true;
        else
            return false;
    }
    for (size_t i = 0; i < figure_count; i++) {
        chosen[i] |= all || (!names.count && !figures[i].takes_minutes);
        if (chosen[i] && figures[i].compared_with)
            chosen[figure_named(figures[i].compared_with, error) - figures] = true;
    }
    return true;
}

static bool show_figure(Arena *arena, size_t index, Measurement *measurements, Error *error)
{
    const Benchmark *figure = &figures[index];
    ArgumentList command;
    if (!figure_command(arena, figure, &options, &command, error)) {
        printf("%s: not measured, since %s\n", figure->name, error->text);
        return figure->through_launcher;
    }
    print_figure_heading(figure, command);
    if (!figure_measure(figure, command, &measurements[index], error))
        return false;
    const Benchmark *other =
        figure->compared_with ? figure_named(figure->compared_with, error) : NULL;
    print_measurement(figure, &measurements[index], other ? &measurements[other - figures] : NULL);
    return true;
}

static ExitStatus bench(Positionals names)
{
    Arena arena = {0};
    Error error;
    bool *chosen = ARENA_NEW(&arena, bool, figure_count);
    Measurement *measurements = ARENA_NEW(&arena, Measurement, figure_count);
    bool ok = choose_figures(names, chosen, &error);
    if (ok && options.device && strcasecmp(options.device, "all") == 0)
        ok = error_set(&error, "bench needs one device, not --device all");
    for (size_t i = 0, shown = 0; ok && i < figure_count; i++) {
        if (chosen[i] && shown++)
            putchar('\n');
        ok = !chosen[i] || show_figure(&arena, i, measurements, &error);
    }
    arena_free(&arena);
    return ok ? EXIT_CLEAN : complain("%s", error.text);
}

const Command bench_command = {
    .name = "bench",
    .usage = "[FIGURE...] [OPTION...]",
    .summary = "Measure time and memory, and say where the CPU time goes",
    .details = "Without a name it measures the short figures: reference (1,704 reductions and "
               "scans), quick (the quick depth), one (a single case), list, launcher and oracle (a "
               "whole shader on the "
               "CPU). These take minutes: unbatched "
               "(the reference work with one shader a case), tenfold (memory with ten times the "
               "cases), masks (one case at exhaustive depth) and default (the whole default run). "
               "'all' measures every one. Each is an "
               "ordinary command, which is printed.",
    .max_operands = ANY_NUMBER,
    .options = (const Option[]){{"device", "D", "The device, as for 'wavects run'.",
                                 .text = &options.device},
                                {"jobs", "N", "How many processes use the device at once.",
                                 .number = &options.jobs, .min = 1, .max = MAX_JOBS},
                                {"select", "PATTERN", "Cases to take as the reference work.",
                                 .text = &options.selection},
                                {0}},
    .examples = (const Example[]){{"", "The quick figures on the best device"},
                                  {"unbatched --select 'khr.add.*.uniform.varying'",
                                   "What sharing shaders saves on these cases"},
                                  {0}},
    .run = bench,
};
