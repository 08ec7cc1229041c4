#include "bench/measure.h"

#include "base/file.h"
#include "base/os/clock.h"
#include "results/results_file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_COMPLAINT_BYTES = 1 << 20, MAX_OPEN_FOLDERS = 8 };

static double seconds_in(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static int spawn(const char **argv, const char *complaints, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, complaints, O_WRONLY | O_CREAT, 0600);
    int cause = posix_spawn(pid, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static bool time_command(Arena *arena, const char **argv, const char *folder,
                         Measurement *measurement, Error *error)
{
    const char *complaints = arena_printf(arena, "%s/stderr", folder);
    double started = clock_seconds();
    pid_t pid;
    int status, cause = spawn(argv, complaints, &pid);
    struct rusage usage;
    if (cause || wait4(pid, &status, 0, &usage) != pid)
        return error_set(error, "%s: %s", argv[0], strerror(cause ? cause : errno));
    measurement->wall_seconds = clock_seconds() - started;
    measurement->cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
    if (WIFEXITED(status) && WEXITSTATUS(status) <= 1)
        return true;
    char *said = file_read_text(arena, complaints, MAX_COMPLAINT_BYTES, error);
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
    setenv(PROFILE_VARIABLE, path, true);
    bool ran = time_command(arena, argv, folder, measurement, error);
    unsetenv(PROFILE_VARIABLE);
    take_profile(profile, measurement);
    profile_unmap(profile);
    return ran && (!writes_results || count_results(arena, results, measurement, error));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

bool measure_command(ArgumentList command, bool writes_results, Measurement *measurement,
                     Error *error)
{
    Arena arena = {0};
    const char *parent = getenv("TMPDIR");
    char *folder = arena_printf(&arena, "%s/wavects-bench-XXXXXX", parent ? parent : "/tmp");
    *measurement = (Measurement){0};
    bool measured = mkdtemp(folder) || error_set(error, "%s: %s", folder, strerror(errno));
    if (measured) {
        measured = measure_in(&arena, folder, command, writes_results, measurement, error);
        nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
    arena_free(&arena);
    return measured;
}
