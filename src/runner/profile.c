#include "runner/profile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* The process has one clock, so there is one of these in it. */
static struct {
    Profile *profile;
    bool threaded_oracle;
    int64_t process_time; /* up to which all is accounted for */
} meter;

static _Thread_local struct {
    bool is_first;
    Stage stage;
    int64_t time; /* when the stage began */
} thread;

Profile *profile_map(const char *path, Error *error)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    void *memory = MAP_FAILED;
    if (file >= 0 && ftruncate(file, sizeof(Profile)) == 0)
        memory = mmap(NULL, sizeof(Profile), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        error_set(error, "%s: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    return memory == MAP_FAILED ? NULL : memory;
}

void profile_unmap(Profile *profile)
{
    munmap(profile, sizeof *profile);
}

bool profile_start(bool threaded_oracle, Error *error)
{
    const char *path = getenv(PROFILE_VARIABLE);
    if (!path)
        return true;
    meter.profile = profile_map(path, error);
    meter.threaded_oracle = threaded_oracle;
    thread.is_first = true;
    profile_enter(STAGE_DRIVER_OPEN);
    return meter.profile != NULL;
}

static int64_t nanoseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void note_memory(Profile *profile)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    long peak = profile->peak_kib;
    while (peak < usage.ru_maxrss &&
           !atomic_compare_exchange_weak(&profile->peak_kib, &peak, usage.ru_maxrss))
        continue;
}

void profile_enter(Stage stage)
{
    if (!meter.profile || stage == thread.stage)
        return;
    int64_t thread_time = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    /* The threads of a bundle count only their own time. */
    int64_t process_time = thread.is_first ? nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID)
                                           : meter.process_time + thread_time - thread.time;
    int64_t spent = process_time - meter.process_time;
    int64_t elsewhere = MAX(spent - (thread_time - thread.time), 0);
    /* A driver's threads may still be winding down after a dispatch has returned. */
    bool all_in_stage =
        stage_is_driver(thread.stage) || (meter.threaded_oracle && thread.stage == STAGE_ORACLE);
    int64_t strays = all_in_stage ? 0 : MIN(elsewhere, spent);
    meter.profile->nanoseconds[thread.stage] += (uint64_t)(spent - strays);
    meter.profile->nanoseconds[STAGE_DRIVER_DISPATCH] += (uint64_t)strays;
    note_memory(meter.profile);
    thread.stage = stage;
    meter.process_time = process_time;
    thread.time = thread_time;
}

typedef struct {
    Target target;
    Target *inner;
    bool compiles_late; /* the pipeline has yet to be compiled for real */
} ProfiledTarget;

static Target *inner_of(Target *target)
{
    return ((ProfiledTarget *)target)->inner;
}

static TargetResult compile(Target *target, const PipelineSpec *spec, Error *error)
{
    ((ProfiledTarget *)target)->compiles_late = !target->caps.gpu && !target->caps.emulated;
    meter.profile->pipelines++;
    return inner_of(target)->methods->compile(inner_of(target), spec, error);
}

static TargetResult map(Target *target, Binding binding, size_t bytes, Mapping *mapping,
                        Error *error)
{
    return inner_of(target)->methods->map(inner_of(target), binding, bytes, mapping, error);
}

/* lavapipe compiles at the first dispatch, even at one of no workgroups, which so parts the two. */
static TargetResult dispatch(Target *target, Workgroups workgroups, const uint8_t push[PUSH_BYTES],
                             Error *error)
{
    ProfiledTarget *profiled = (ProfiledTarget *)target;
    Target *inner = profiled->inner;
    TargetResult result = TARGET_OK;
    if (profiled->compiles_late) {
        profiled->compiles_late = false;
        profile_enter(STAGE_DRIVER_COMPILE);
        result = inner->methods->dispatch(inner, (Workgroups){0, 1, 1}, push, error);
        profile_enter(STAGE_DRIVER_DISPATCH);
    }
    meter.profile->dispatches++;
    return result == TARGET_OK ? inner->methods->dispatch(inner, workgroups, push, error) : result;
}

static TargetResult machine_code(Target *target, Arena *arena, MachineCode *code, Error *error)
{
    return inner_of(target)->methods->machine_code(inner_of(target), arena, code, error);
}

static void close_target(Target *target)
{
    profile_enter(STAGE_DRIVER_OPEN);
    inner_of(target)->methods->close(inner_of(target));
    profile_enter(STAGE_OWN);
    free(target);
}

Target *profile_target(Target *target)
{
    static const TargetMethods methods = {compile, map, dispatch, machine_code, close_target};
    if (!meter.profile)
        return target;
    profile_enter(STAGE_OWN);
    if (meter.profile->workers++ == 0)
        meter.profile->device = target->caps;
    ProfiledTarget *profiled = xcalloc(1, sizeof *profiled);
    *profiled = (ProfiledTarget){{&methods, target->caps}, target, false};
    return &profiled->target;
}
