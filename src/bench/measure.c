#include "bench/measure.h"

#include "base/file.h"
#include "base/os/clock.h"
#include "base/os/process.h"
#include "base/os/scratch.h"
#include "results/results_file.h"

#include <string.h>

enum { MAX_COMPLAINT_BYTES = 1 << 20 };

static bool time_command(Arena *arena, const ProcessSpec *spec, Measurement *measurement,
                         Error *error)
{
    double started = clock_seconds();
    ProcessEnd end = process_run(spec);
    if (end.how == PROCESS_NOT_STARTED)
        return error_set(error, "%s: %s", spec->argv[0], strerror(end.code));
    measurement->wall_seconds = clock_seconds() - started;
    measurement->cpu_seconds = end.cpu_seconds;
    if (end.how == PROCESS_EXITED && end.code <= 1)
        return true;
    char *said = file_read_text(arena, spec->errors, MAX_COMPLAINT_BYTES, error);
    return error_set(error, "the measured command failed: %s", said ? trim(said) : error->text);
}

static void take_profile(const Profile *profile, Measurement *measurement)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        measurement->stage_seconds[stage] = (double)profile->nanoseconds[stage] * 1e-9;
    measurement->workers = profile->workers;
    measurement->pipelines = profile->pipelines;
    measurement->dispatches = profile->dispatches;
    measurement->worker_megabytes = (double)profile->peak_kib * 1024 * 1e-6;
    measurement->device = profile->device;
}

static bool count_results(Arena *arena, const char *folder, Measurement *measurement, Error *error)
{
    ResultsReader reader;
    if (!results_open(&reader, arena, folder, error))
        return false;
    ReadStep step;
    do {
        Arena line = {0};
        CaseResult result;
        step = results_next(&reader, &line, &result, error);
        if (step == READ_RESULT) {
            measurement->cases++;
            measurement->wrong_cases += status_went_wrong(result.verdict.status);
            measurement->lanes += result.verdict.lanes;
        }
        arena_free(&line);
    } while (step == READ_RESULT);
    results_close(&reader);
    return step == READ_END;
}

static bool measure_in(Arena *arena, const char *folder, ArgumentList command, bool writes_results,
                       Measurement *measurement, Error *error)
{
    const char *results = arena_printf(arena, "%s/results", folder);
    const char **argv = ARENA_NEW(arena, const char *, command.count + 2);
    memcpy(argv, command.items, command.count * sizeof *argv);
    if (writes_results)
        argv[command.count] = arena_printf(arena, "--out=%s", results);

    const char *path = arena_printf(arena, "%s/profile", folder);
    Profile *profile = profile_map(path, error);
    if (!profile)
        return false;
    const char *environment[] = {arena_printf(arena, "%s=%s", PROFILE_VARIABLE, path), NULL};
    ProcessSpec spec = {
        .argv = argv,
        .environment = environment,
        .output = "/dev/null",
        .errors = arena_printf(arena, "%s/stderr", folder),
    };
    bool ran = time_command(arena, &spec, measurement, error);
    take_profile(profile, measurement);
    profile_unmap(profile);
    return ran && (!writes_results || count_results(arena, results, measurement, error));
}

bool measure_command(ArgumentList command, bool writes_results, Measurement *measurement,
                     Error *error)
{
    Arena arena = {0};
    *measurement = (Measurement){0};
    const char *folder = scratch_make(&arena, error);
    bool measured =
        folder && measure_in(&arena, folder, command, writes_results, measurement, error);
    if (folder)
        scratch_remove(folder);
    arena_free(&arena);
    return measured;
}
