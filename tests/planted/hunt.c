#include "hunt.h"

#include "base/os/process.h"
#include "execute/execute.h"
#include "faulty_target.h"
#include "inlining.h"
#include "results/expectations/expectations.h"
#include "runner/options.h"
#include "shader/reroll/reroll.h"
#include "target/open.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* It is in shared memory, so that when a driver dies, the next process goes on from there. */
typedef struct {
    Fate fate;
    size_t step;
    size_t parts_begun; /* of that step: the batch, then each of its cases */
    size_t tries;
    unsigned altered; /* pipelines that ran with the fault in them */
    unsigned excused; /* wrong results that a known bug was taken for */
} Progress;

/* One batch at one subgroup size. */
typedef struct {
    Batch batch;
    unsigned size;
    bool rerolled; /* as in a run's first attempt */
    bool built;
    PipelineSpec pipeline; /* has no module if every case skips */
    Spirv inlined;         /* the module after inline_all, once a fault has asked for it */
    Status *sound[2]; /* once known, each case's status without a fault: as it is, and inlined */
} Shot;

typedef struct {
    Arena arena;
    FaultyTarget *target;
    Executor executor;
    Expectations expectations;
    Shot *shots;
    size_t shot_count;
    size_t step_count; /* the search passes over the shots once for each distance */
} Hunter;

static void settle(const Fault *fault, Progress *progress, Fate fate, const char *detail)
{
    static const char *const names[FATE_COUNT] = {"",          "caught",    "SURVIVED",
                                                  "SWALLOWED", "not tried", "BROKEN"};
    progress->fate = fate;
    printf("%-9s %s/%s on %s: %s\n", names[fate], fault->kind, fault->name, fault->device, detail);
    fflush(stdout);
}

static Verdict *shoot(Hunter *hunter, Arena *arena, const Shot *shot, const Fault *fault,
                      bool inlined)
{
    Verdict *verdicts = ARENA_NEW(arena, Verdict, shot->batch.count);
    FaultyTarget *target = hunter->target;
    target->fault = fault;
    target->inlines = inlined;
    target->altered = target->emulated = target->invalid = false;
    hunter->executor.rerolls = shot->rerolled;
    alarm(DEFAULT_TIMEOUT_SECONDS);
    if (!execute_batch(&hunter->executor, arena, shot->batch, shot->size, verdicts))
        _exit(EXIT_FAILURE);
    alarm(0);
    return verdicts;
}

/* The front end runs once for all faults. */
static bool has_module(Hunter *hunter, Shot *shot)
{
    if (!shot->built) {
        Arena arena = {0};
        hunter->target->intercepted = &shot->pipeline;
        shoot(hunter, &arena, shot, NULL, false);
        hunter->target->intercepted = NULL;
        shot->built = true;
        arena_free(&arena);
    }
    return shot->pipeline.spirv.words != NULL;
}

static bool is_triggered(Hunter *hunter, Shot *shot, const Fault *fault)
{
    if (fault->inlined && !shot->inlined.words) {
        Arena arena = {0};
        Spirv spirv = inline_all(&arena, shot->pipeline.spirv);
        shot->inlined = (Spirv){
            arena_copy(&hunter->arena, spirv.words, spirv.count, sizeof *spirv.words), spirv.count};
        arena_free(&arena);
    }
    PipelineSpec pipeline = shot->pipeline;
    pipeline.spirv = fault->inlined ? shot->inlined : pipeline.spirv;
    return fault_is_triggered(fault, &pipeline);
}

static bool passes_when_sound(Hunter *hunter, Arena *arena, Shot *shot, size_t index, bool inlined)
{
    if (!shot->sound[inlined]) {
        const Verdict *verdicts = shoot(hunter, arena, shot, NULL, inlined);
        shot->sound[inlined] = ARENA_NEW(&hunter->arena, Status, shot->batch.count);
        for (size_t i = 0; i < shot->batch.count; i++)
            shot->sound[inlined][i] = verdicts[i].status;
    }
    return shot->sound[inlined][index] == STATUS_PASS;
}

/* A failure that an ordinary run would put down to a known bug catches nothing. */
static bool is_excused(Hunter *hunter, const Shot *shot, size_t index, const Verdict *verdict,
                       Progress *progress)
{
    SizeResult at = {shot->size, verdict->status, .symptoms = verdict->symptoms};
    bool excused = expectations_foresee(&hunter->expectations, &hunter->target->target.caps,
                                        shot->batch.items[index]->name, &at);
    progress->excused += excused;
    return excused;
}

/* A run holds nothing against a case that is wrong only when rerolled. */
static bool fails_as_written(Hunter *hunter, Arena *arena, const Shot *shot, size_t index,
                             const Fault *fault)
{
    return !shot->rerolled ||
           shoot(hunter, arena, &(Shot){shot->batch, shot->size}, fault, fault->inlined)[index]
                   .status == STATUS_FAIL;
}

/* Only wrong results count: a refusal, a crash or a hang may come of the planting, not of the
 * fault. Returns false if the shader didn't run. */
static bool judge_shot(Hunter *hunter, Arena *arena, Shot *shot, const Fault *fault,
                       Progress *progress)
{
    const Verdict *verdicts = shoot(hunter, arena, shot, fault, fault->inlined);
    FaultyTarget planted = *hunter->target;
    progress->altered += planted.altered;
    bool ran = false;
    for (size_t i = 0; !progress->fate && i < shot->batch.count; i++) {
        const Verdict *verdict = &verdicts[i];
        const char *name = shot->batch.items[i]->name;
        ran |= verdict->lanes > 0;
        if (planted.invalid && verdict->status == STATUS_ERROR)
            settle(fault, progress, FATE_BROKEN,
                   arena_printf(arena, "%s: %s", name, verdict->message));
        else if (planted.altered && verdict->status == STATUS_FAIL && verdict->wrong_lanes > 0 &&
                 passes_when_sound(hunter, arena, shot, i, false) &&
                 passes_when_sound(hunter, arena, shot, i, fault->inlined) &&
                 fails_as_written(hunter, arena, shot, i, fault) &&
                 !is_excused(hunter, shot, i, verdict, progress))
            settle(fault, progress, FATE_CAUGHT,
                   arena_printf(arena, "%s, size %u, %" PRIu64 " of %" PRIu64 " lanes%s", name,
                                shot->size, verdict->wrong_lanes, verdict->lanes,
                                planted.emulated ? " (emulated)" : ""));
    }
    return ran;
}

/* The driver gets only modules that the fault changes. As in a run, the cases of a batch that died
 * or was refused go on alone. */
static void try_shot(Hunter *hunter, Shot *shot, const Fault *fault, Progress *progress)
{
    size_t parts = shot->batch.count > 1 ? shot->batch.count + 1 : 1;
    while (!progress->fate && progress->parts_begun < parts) {
        size_t part = progress->parts_begun++;
        progress->tries++;
        Shot alone = {{shot->batch.items + (part ? part - 1 : 0), 1}, shot->size};
        Shot *chosen = part ? &alone : shot;
        Arena arena = {0};
        bool done = !has_module(hunter, chosen) || !is_triggered(hunter, chosen, fault) ||
                    judge_shot(hunter, &arena, chosen, fault, progress);
        arena_free(&arena);
        if (done && part == 0)
            break;
    }
}

enum { NEAR, SAME_FAMILY, FAR, DISTANCE_COUNT };

static unsigned distance(const Fault *fault, Batch batch)
{
    if (!fault->near)
        return NEAR;
    if (strncmp(fault->near, batch.items[0]->name, strcspn(fault->near, ".")) != 0)
        return FAR;
    for (size_t i = 0; i < batch.count; i++)
        if (fnmatch(fault->near, batch.items[i]->name, FNM_EXTMATCH) == 0)
            return NEAR;
    return SAME_FAMILY;
}

/* Whether there are cases near the fault, all of which the device skips. */
static bool is_out_of_reach(Hunter *hunter, const Fault *fault)
{
    bool any = false;
    for (Shot *shot = hunter->shots; shot < hunter->shots + hunter->shot_count; shot++) {
        if (distance(fault, shot->batch) != NEAR)
            continue;
        if (has_module(hunter, shot))
            return false;
        any = true;
    }
    return any;
}

static void pursue(Hunter *hunter, const Fault *fault, Progress *progress)
{
    if (fault->code && !hunter->target->target.caps.emulated)
        settle(fault, progress, FATE_NOT_TRIED, "it needs AMD machine code");
    else if (!progress->tries && is_out_of_reach(hunter, fault))
        settle(fault, progress, FATE_NOT_TRIED, "the device lacks a feature");
    for (; !progress->fate && progress->step < hunter->step_count; progress->step++) {
        Shot *shot = &hunter->shots[progress->step % hunter->shot_count];
        if (distance(fault, shot->batch) == progress->step / hunter->shot_count)
            try_shot(hunter, shot, fault, progress);
        progress->parts_begun = 0;
    }
    if (!progress->fate && progress->excused)
        settle(fault, progress, FATE_SWALLOWED,
               arena_printf(&hunter->arena, "known bugs excuse all %u of its failures",
                            progress->excused));
    if (!progress->fate)
        settle(fault, progress, FATE_SURVIVED,
               arena_printf(&hunter->arena, "it altered %u pipelines", progress->altered));
}

static void prepare(Hunter *hunter, const Hunt *hunt, Target *sound)
{
    hunter->target = faulty_target_wrap(sound, NULL);
    hunter->target->intercepted_arena = &hunter->arena;
    hunter->executor = (Executor){&hunter->target->target, hunt->seed, DEPTH_STANDARD};
    for (size_t b = 0; b < hunt->batches.count; b++) {
        unsigned sizes[MAX_SIZES];
        Batch batch = hunt->batches.items[b];
        for (size_t i = batch_sizes(batch, &hunter->target->target.caps, sizes); i-- > 0;)
            *ARENA_PUSH(&hunter->arena, hunter->shots, hunter->shot_count) =
                (Shot){batch, sizes[i], worth_rerolling(batch, &sound->caps)};
    }
    hunter->step_count = hunter->shot_count * (hunt->near_only ? 1 : DISTANCE_COUNT);
}

typedef struct {
    const Hunt *hunt;
    const char *device;
    Progress *progress;
} Outing;

static void hunt_on_device(void *context, int channel)
{
    (void)channel;
    const Outing *outing = context;
    const Hunt *hunt = outing->hunt;
    const char *device = outing->device;
    Progress *progress = outing->progress;
    /* Some drivers say a lot about the shaders that they refuse. */
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    Error error;
    Hunter hunter = {0};
    ExpectationFiles files = {.known = hunt->known, .other_trials = hunt->seed != 0};
    Target *sound = expectations_load(&hunter.expectations, files, &error)
                        ? target_open(&(TargetOptions){device}, &error)
                        : NULL;
    if (sound)
        prepare(&hunter, hunt, sound);
    for (size_t i = 0; i < hunt->faults.count; i++) {
        const Fault *fault = &hunt->faults.items[i];
        if (progress[i].fate || strcmp(fault->device, device) != 0)
            continue;
        if (sound)
            pursue(&hunter, fault, &progress[i]);
        else
            settle(fault, &progress[i], FATE_NOT_TRIED, error.text);
    }
    if (sound)
        hunter.target->target.methods->close(&hunter.target->target);
    expectations_free(&hunter.expectations);
    arena_free(&hunter.arena);
}

/* A process that dies has used up the try that it was on. */
static bool hunt_in_child(const Hunt *hunt, size_t first, Progress *progress, Error *error)
{
    const Fault *fault = &hunt->faults.items[first];
    size_t tries_before = progress[first].tries;
    Child child;
    if (!child_start(&child, hunt_on_device, &(Outing){hunt, fault->device, progress}, error))
        return false;
    child_stop(&child, INFINITY);
    if (!progress[first].fate && progress[first].tries == tries_before)
        settle(fault, &progress[first], FATE_NOT_TRIED, "the driver died before the search began");
    return true;
}

bool hunt_faults(const Hunt *hunt, unsigned counts[FATE_COUNT], Error *error)
{
    size_t bytes = hunt->faults.count * sizeof(Progress);
    Progress *progress =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED)
        return error_set(error, "can't map memory: %s", strerror(errno));
    bool ran = true;
    for (size_t i = 0; ran && i < hunt->faults.count; i++) {
        while (ran && !progress[i].fate)
            ran = hunt_in_child(hunt, i, progress, error);
        counts[progress[i].fate]++;
    }
    munmap(progress, bytes);
    return ran;
}
