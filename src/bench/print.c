#include "bench/print.h"

#include "base/escape.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
    Stage stage;
    const char *name;
} parts[] = {
    {STAGE_DRIVER_OPEN, "driver start"}, {STAGE_DRIVER_COMPILE, "driver compile"},
    {STAGE_DRIVER_DISPATCH, "dispatch"}, {STAGE_FRONTEND, "front end"},
    {STAGE_TRIALS, "trial generation"},  {STAGE_ORACLE, "oracle"},
};

void print_figure_heading(const Benchmark *figure, ArgumentList command)
{
    Text line = {0};
    text_add(&line, figure->through_launcher ? command.items[0] : "wavects");
    for (size_t i = 1; i < command.count; i++) {
        text_add(&line, " ");
        add_shell_word(&line, command.items[i]);
    }
    printf("%s: %s\n  $ %s\n", figure->name, figure->summary, text_string(&line));
    text_free(&line);
    fflush(stdout);
}

static void print_share(const char *name, double seconds, const Measurement *whole)
{
    printf("    %-18s %9.3f s %5.1f%%\n", name, seconds, 100 * seconds / whole->cpu_seconds);
}

static void print_split(const Measurement *run)
{
    double rest = run->cpu_seconds, own = run->cpu_seconds;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        double seconds = run->stage_seconds[parts[i].stage];
        print_share(parts[i].name, seconds, run);
        rest -= seconds;
        own -= stage_is_driver(parts[i].stage) ? seconds : 0;
    }
    print_share("planning, results", MAX(rest, 0), run);
    print_share("wavects' own share", MAX(own, 0), run);
}

static void print_work(const Measurement *run)
{
    Text device = {0};
    add_printable(&device, run->device.name);
    printf("  on %s, %s\n", text_string(&device), run->device.id);
    text_free(&device);
    printf("  cases %zu, gone wrong %zu, lane results %" PRIu64 ", pipelines %u, dispatches %u\n",
           run->cases, run->wrong_cases, run->lanes, run->pipelines, run->dispatches);
    printf("  workers %u, peak memory of one %.0f MB\n", run->workers, run->worker_megabytes);
}

void print_measurement(const Benchmark *figure, const Measurement *measurement,
                       const Measurement *other)
{
    if (figure_runs_cases(figure))
        print_work(measurement);
    printf("  wall %.3f s, CPU %.3f s, cores busy %.2f\n", measurement->wall_seconds,
           measurement->cpu_seconds, measurement->cpu_seconds / measurement->wall_seconds);
    if (figure_runs_cases(figure))
        print_split(measurement);
    if (other)
        printf("  against %s: cases x%.1f, CPU x%.1f, wall x%.1f, memory x%.2f\n",
               figure->compared_with, (double)measurement->cases / (double)other->cases,
               measurement->cpu_seconds / other->cpu_seconds,
               measurement->wall_seconds / other->wall_seconds,
               measurement->worker_megabytes / other->worker_megabytes);
}
