/* One clock ticks at each barrier and fence, and accesses are stamped with it. Barriers order by
 * comparing stamps. Releases and acquires build a graph, which is searched only for a conflict that
 * no barrier explains. */
#include "oracle/machine/run/ordering.h"

struct Knowledge {
    Knowledge *parents[2];
    /* A release covers what its invocation did before `time`, and what its subgroup and workgroup
     * did before their last barriers. A mere union of its parents has no agent. */
    Agent agent, workgroup_first, workgroup_end;
    uint32_t time, subgroup_time, workgroup_time;
    Distance reach;
    uint32_t search;
    Knowledge *next_to_search;
};

static uint32_t tick(MachineState *state)
{
    if (state->clock == UINT32_MAX)
        stop_run(state, remark(state, 0, REMARK_LIMIT, "the dispatch has too many barriers"));
    return ++state->clock;
}

static Agent workgroup_first(const WorkgroupRun *workgroup)
{
    return workgroup->subgroups[0].first_agent;
}

static Agent workgroup_end(const WorkgroupRun *workgroup)
{
    return workgroup_first(workgroup) + (workgroup->subgroup_count << AGENT_LANE_BITS);
}

Distance distance_to(const SubgroupRun *sub, unsigned lane, Agent other)
{
    if (other - sub->first_agent < MAX_LANES)
        return other == agent_of(sub, lane) ? SAME_INVOCATION : SAME_SUBGROUP;
    return other >= workgroup_first(sub->workgroup) && other < workgroup_end(sub->workgroup)
               ? SAME_WORKGROUP
               : SAME_DISPATCH;
}

static bool covers(const Knowledge *release, AccessMark mark)
{
    if (mark.agent < release->workgroup_first || mark.agent >= release->workgroup_end)
        return false;
    return mark.time < release->workgroup_time || mark.agent == release->agent ||
           (mark.time < release->subgroup_time && (mark.agent ^ release->agent) < MAX_LANES);
}

/* A release of too narrow a scope may still have reached here by way of others, so relying on one
 * is only a warning. */
static bool is_known(SubgroupRun *sub, unsigned lane, Knowledge *start, AccessMark mark)
{
    MachineState *state = sub->state;
    uint32_t search = ++state->search;
    bool narrowly = false;
    start->next_to_search = NULL;
    for (Knowledge *node = start, *last = start; node; node = node->next_to_search) {
        sub->workgroup->steps_left--;
        if (node->time <= mark.time)
            continue;
        if (covers(node, mark)) {
            if (distance_to(sub, lane, node->agent) <= node->reach)
                return true;
            narrowly = true;
        }
        for (unsigned i = 0; i < COUNT_OF(node->parents); i++) {
            Knowledge *parent = node->parents[i];
            if (parent && parent->search != search) {
                parent->search = search;
                parent->next_to_search = NULL;
                last = last->next_to_search = parent;
            }
        }
    }
    if (narrowly)
        advise_everything(state, remark(state, mark.site, REMARK_VISIBILITY,
                                        "is ordered before another invocation's access only by a "
                                        "memory barrier whose scope doesn't reach that far"));
    return narrowly;
}

static bool barrier_between(const SubgroupRun *sub, unsigned lane, AccessMark mark)
{
    const LaneState *own = &sub->lanes[lane];
    Distance distance = MAX(distance_to(sub, lane, mark.agent), (Distance)mark.spread);
    if (distance == SAME_INVOCATION ||
        (distance <= SAME_WORKGROUP && mark.time < sub->workgroup->barrier_time))
        return true;
    return distance == SAME_SUBGROUP &&
           (mark.time < sub->barrier_time ||
            (mark.time < own->barrier_time &&
             lanes_have(own->barrier_lanes, mark.agent - sub->first_agent)));
}

bool happened_before(SubgroupRun *sub, unsigned lane, AccessMark mark)
{
    Knowledge *known = sub->lanes[lane].known;
    if (!mark.agent || barrier_between(sub, lane, mark))
        return true;
    /* Of several accesses, only the last is remembered. If that is this lane's own, any acquire is
     * taken to cover the rest. */
    return known && (mark.agent == agent_of(sub, lane) || is_known(sub, lane, known, mark));
}

bool was_published(const SubgroupRun *sub, unsigned lane, AccessMark write, MemoryClass class)
{
    if (!barrier_between(sub, lane, write))
        return true; /* by the release that ordered it */
    size_t index = (write.agent - workgroup_first(sub->workgroup)) >> AGENT_LANE_BITS;
    const SubgroupRun *writer = &sub->workgroup->subgroups[index];
    return write.time < (writer == sub ? sub->fence_time : writer->published_time)[class];
}

void mark_access(SubgroupRun *sub, unsigned lane, uint32_t site, AccessMark *mark)
{
    Distance spread = SAME_INVOCATION;
    if (mark->agent && !barrier_between(sub, lane, *mark))
        spread = MAX(distance_to(sub, lane, mark->agent), (Distance)mark->spread);
    *mark = (AccessMark){agent_of(sub, lane), sub->state->clock, site & 0x3fffffff, spread & 3};
}

static Knowledge *unite(MachineState *state, Knowledge *a, Knowledge *b)
{
    if (!a || !b || a == b || a->parents[0] == b || a->parents[1] == b)
        return a ? a : b;
    Knowledge *both = state_alloc(state, 1, sizeof *both);
    if (both)
        *both = (Knowledge){{a, b}, .time = MAX(a->time, b->time)};
    return both;
}

static void release(SubgroupRun *sub, unsigned lane, uint32_t time)
{
    const WorkgroupRun *workgroup = sub->workgroup;
    LaneState *own = &sub->lanes[lane];
    own->release = (ReleasePoint){time, sub->barrier_time, workgroup->barrier_time, own->known};
    own->released = NULL;
}

/* Most fences are followed by no atomic, so the node is made only when one needs it. */
static Knowledge *released_by(SubgroupRun *sub, unsigned lane)
{
    LaneState *own = &sub->lanes[lane];
    const ReleasePoint *point = &own->release;
    if (own->released || !point->time)
        return own->released;
    own->released = state_alloc(sub->state, 1, sizeof *own->released);
    if (own->released)
        *own->released = (Knowledge){{point->known},
                                     agent_of(sub, lane),
                                     workgroup_first(sub->workgroup),
                                     workgroup_end(sub->workgroup),
                                     point->time,
                                     point->subgroup_time,
                                     point->workgroup_time,
                                     own->reach};
    return own->released;
}

void order_fence(SubgroupRun *sub, uint32_t semantics, Distance reach)
{
    MachineState *state = sub->state;
    uint32_t time = tick(state);
    bool matters = false;
    for (MemoryClass class = 0; class < MEMORY_CLASSES; class ++)
        if (semantics_cover(semantics, class)) {
            sub->fence_time[class] = time;
            matters |= state->machine->fenced[class];
        }
    FOR_EACH_LANE (lane, matters ? sub->active : 0) {
        LaneState *own = &sub->lanes[lane];
        if (semantics_acquire(semantics)) {
            own->known = unite(state, own->known, own->offered);
            own->offered = NULL;
        }
        if (semantics_release(semantics)) {
            own->reach = MAX(own->reach, reach);
            release(sub, lane, time);
        }
    }
}

/* A barrier passes on what each lane knows, and what was offered to it for a later fence. */
static void gather(SubgroupRun *sub, LaneState *all)
{
    FOR_EACH_LANE (lane, sub->active) {
        all->known = unite(sub->state, all->known, sub->lanes[lane].known);
        all->offered = unite(sub->state, all->offered, sub->lanes[lane].offered);
    }
}

/* A release just before a barrier, by each lane, covers them all for any atomic after it. */
static void scatter(SubgroupRun *sub, const LaneState *all, uint32_t time)
{
    FOR_EACH_LANE (lane, sub->active) {
        LaneState *own = &sub->lanes[lane];
        own->known = all->known;
        own->offered = all->offered;
        if (own->release.time)
            release(sub, lane, time);
    }
}

static bool any_fenced(const Machine *machine)
{
    return machine->fenced[MEMORY_SHARED] || machine->fenced[MEMORY_BUFFER];
}

void order_subgroup_barrier(SubgroupRun *sub)
{
    uint32_t time = tick(sub->state);
    if (sub->active == sub->present)
        sub->barrier_time = time;
    else
        FOR_EACH_LANE (lane, sub->active) {
            sub->lanes[lane].barrier_time = time;
            sub->lanes[lane].barrier_lanes = sub->active;
        }
    if (any_fenced(sub->state->machine)) {
        LaneState all = {0};
        gather(sub, &all);
        scatter(sub, &all, time);
    }
}

void order_workgroup_barrier(MachineState *state, WorkgroupRun *workgroup)
{
    LaneState all = {0};
    bool fenced = any_fenced(state->machine);
    workgroup->barrier_time = tick(state);
    for (unsigned i = 0; i < workgroup->subgroup_count; i++) {
        SubgroupRun *sub = &workgroup->subgroups[i];
        memcpy(sub->published_time, sub->fence_time, sizeof sub->fence_time);
        if (fenced)
            gather(sub, &all);
    }
    for (unsigned i = 0; fenced && i < workgroup->subgroup_count; i++)
        scatter(&workgroup->subgroups[i], &all, workgroup->barrier_time);
}

void order_atomic(SubgroupRun *sub, unsigned lane, bool writes, Knowledge **location)
{
    LaneState *own = &sub->lanes[lane];
    own->offered = unite(sub->state, own->offered, *location);
    if (writes)
        *location = unite(sub->state, *location, released_by(sub, lane));
}
