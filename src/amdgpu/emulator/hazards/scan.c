#include "amdgpu/emulator/hazards/scan.h"

#include "amdgpu/emulator/hazards/rules.h"

typedef struct {
    size_t step;
    unsigned age;
} PathHead;

typedef struct {
    size_t search; /* the last that came by */
    unsigned age;  /* the least with which it did */
} StepMark;

typedef struct {
    Arena arena;
    const MachineProgram *program;
    StepMark *marks;
    size_t search;
    PathHead *pending;
    size_t pending_count, pending_room;
} HazardScan;

/* A watch that is older can find nothing that a younger one didn't. */
static bool visit(HazardScan *scan, size_t step, unsigned age)
{
    StepMark *mark = &scan->marks[step];
    if (mark->search == scan->search && mark->age <= age)
        return false;
    *mark = (StepMark){scan->search, age};
    return true;
}

static void defer(HazardScan *scan, PathHead head)
{
    if (scan->pending_count == scan->pending_room)
        (void)ARENA_PUSH(&scan->arena, scan->pending, scan->pending_room);
    scan->pending[scan->pending_count++] = head;
}

static bool path_breaches(HazardScan *scan, Watch watch, size_t at)
{
    const MachineProgram *program = scan->program;
    for (; at < program->count && visit(scan, at, watch.age); at++) {
        const MachineStep *step = &program->steps[at];
        if (watch_is_breached_by(&watch, step))
            return true;
        if (!watch_outlives(&watch, step, program->config.generation))
            break;
        if (step->traits & STEP_JUMPS)
            defer(scan, (PathHead){step->target, watch.age});
        if (step->traits & STEP_ENDS_FLOW)
            break;
    }
    return false;
}

static bool can_be_breached(HazardScan *scan, Watch watch)
{
    scan->search++;
    scan->pending_count = 0;
    defer(scan, (PathHead){watch.writer + 1});
    while (scan->pending_count) {
        PathHead head = scan->pending[--scan->pending_count];
        watch.age = head.age;
        if (path_breaches(scan, watch, head.step))
            return true;
    }
    return false;
}

static bool is_suspect(HazardScan *scan, size_t index)
{
    const MachineStep *step = &scan->program->steps[index];
    for (unsigned i = 0; i < step->use_count; i++)
        if (rule_broken_outright(&scan->program->config, step, step->uses[i]))
            return true;
    Watch watches[MAX_WATCHES_STARTED];
    for (size_t i = 0, count = watches_started_by(scan->program, index, watches); i < count; i++)
        if (can_be_breached(scan, watches[i]))
            return true;
    return false;
}

const bool *scan_for_hazards(Arena *arena, const MachineProgram *program)
{
    HazardScan scan = {.program = program};
    scan.marks = ARENA_NEW(&scan.arena, StepMark, program->count);
    bool *suspects = ARENA_NEW(arena, bool, program->count + 1), any = false;
    for (size_t i = 0; i < program->count; i++)
        any |= suspects[i] = is_suspect(&scan, i);
    arena_free(&scan.arena);
    return any ? suspects : NULL;
}
