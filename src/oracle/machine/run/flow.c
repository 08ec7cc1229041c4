/* Cited: SPV 2.2.5 (uniform control flow), SPV_KHR_subgroup_uniform_control_flow, and
 * SPV_KHR_maximal_reconvergence. */
#include "oracle/machine/run/flow.h"

#include "oracle/machine/run/registers.h"

enum { MAX_CONSTRUCT_DEPTH = 2048 };

/* Returns the array with room for one more, or NULL. */
static void *with_room(MachineState *state, void *items, size_t count, size_t *room, size_t size)
{
    if (count < *room)
        return items;
    void *grown = state_alloc(state, 2 * count + 4, size);
    if (grown)
        *room = 2 * count + 4;
    return grown && count ? memcpy(grown, items, count * size) : grown;
}

static Construct *innermost(const SubgroupRun *sub)
{
    return &sub->constructs[sub->depth - 1];
}

static bool enter(SubgroupRun *sub, const MicroOp *op, ConstructKind kind)
{
    MachineState *state = sub->state;
    if (sub->depth == MAX_CONSTRUCT_DEPTH) {
        stop_run(state,
                 remark(state, op->site, REMARK_LIMIT,
                        "is nested in more than %d calls and constructs", MAX_CONSTRUCT_DEPTH));
        return false;
    }
    Construct *all =
        with_room(state, sub->constructs, sub->depth, &sub->construct_room, sizeof *all);
    if (!all)
        return false;
    sub->constructs = all;
    const Construct *outer = sub->depth ? innermost(sub) : NULL;
    all[sub->depth++] = (Construct){
        kind,
        op->detail,
        .entered = {sub->active, sub->loose},
        .entered_sure = sub->active & ~sub->unsure,
        .instance = outer ? mix_keys(outer->instance + outer->iteration, op->site) : 0,
        .site = op->site,
        .in_loop = kind == CONSTRUCT_LOOP || (kind != CONSTRUCT_CALL && outer && outer->in_loop),
    };
    return true;
}

static void join(SubgroupRun *sub, size_t depth, LaneGroup *waiting, LaneGroup group)
{
    waiting->lanes |= group.lanes;
    waiting->loose = waiting->loose ? waiting->loose : group.loose;
    waiting->parts++;
    for (size_t inner = depth + 1; inner < sub->depth; inner++)
        sub->constructs[inner].escaped |= group.lanes;
}

/* Lanes wait at a merge block or a continue target for the others of its construct. */
static void send(SubgroupRun *sub, const BasicBlock *block, LaneGroup group)
{
    for (size_t depth = sub->depth; block->header && depth--;) {
        Construct *construct = &sub->constructs[depth];
        if (construct->kind == CONSTRUCT_CALL)
            break;
        bool merges = block == construct->header->merge;
        if (merges || block == construct->header->continue_target) {
            join(sub, depth, merges ? &construct->merging : &construct->continuing, group);
            return;
        }
    }
    PendingPath *paths =
        with_room(sub->state, sub->paths, sub->path_count, &sub->path_room, sizeof *paths);
    if (paths) {
        sub->paths = paths;
        paths[sub->path_count++] = (PendingPath){block, group, sub->depth};
    }
}

static void resume(SubgroupRun *sub, const MicroOp *at, LaneGroup group)
{
    sub->next = at;
    sub->active = group.lanes;
    sub->loose = group.loose;
}

static const MicroOp *start_of(const SubgroupRun *sub, const BasicBlock *block)
{
    return &sub->state->machine->ops[block->first_op];
}

/* Only maximal reconvergence promises that paths rejoin wherever they can. */
static LaneGroup rejoined(const SubgroupRun *sub, const Construct *construct, LaneGroup group)
{
    if (sub->state->machine->rejoin == REJOIN_MAXIMAL)
        group.loose = construct->entered.loose;
    else if (group.parts > 1 && !group.loose)
        group.loose = construct->site;
    return group;
}

bool flow_all_arrived(SubgroupRun *sub)
{
    WorkgroupRun *workgroup = sub->workgroup;
    return key_counts_add(sub->state, &workgroup->arrivals, sub->awaited_instance, 0) ==
           workgroup->subgroup_count;
}

/* Otherwise they rejoin at a merge block if all entered its construct together, and all leave by
 * it: all of the subgroup, or by default all of the workgroup. */
static void seek_promise(SubgroupRun *sub, const Construct *left, LaneGroup *group)
{
    const Machine *machine = sub->state->machine;
    if (!machine->needs_rejoining || machine->rejoin == REJOIN_MAXIMAL || left->entered.loose ||
        group->lanes != sub->present)
        return;
    WorkgroupRun *workgroup = sub->workgroup;
    if (machine->rejoin == REJOIN_SUBGROUP || workgroup->subgroup_count == 1 ||
        key_counts_add(sub->state, &workgroup->arrivals, left->instance, 1) ==
            workgroup->subgroup_count) {
        group->loose = 0;
    } else if (group->loose) {
        sub->awaited_instance = left->instance;
        sub->status = SUBGROUP_AT_MERGE;
    }
}

/* Returns false if that leaves no lanes running. */
static bool leave_construct(SubgroupRun *sub)
{
    const Construct *left = &sub->constructs[--sub->depth];
    LaneGroup group = rejoined(sub, left, left->merging);
    if (!group.lanes)
        return false;
    sub->unsure &= ~(group.lanes & left->entered_sure & ~left->escaped);
    if (left->kind == CONSTRUCT_CALL) {
        resume(sub, left->after, group);
        return sub->depth > 0;
    }
    const BasicBlock *merge = left->header->merge;
    if (sub->depth && innermost(sub)->kind == CONSTRUCT_LOOP &&
        innermost(sub)->header->continue_target == merge) {
        send(sub, merge, group);
        return false;
    }
    seek_promise(sub, left, &group);
    resume(sub, start_of(sub, merge), group);
    return true;
}

static void continue_loop(SubgroupRun *sub, Construct *loop)
{
    LaneGroup group = rejoined(sub, loop, loop->continuing);
    loop->continuing = (LaneGroup){0};
    sub->unsure &= ~(group.lanes & loop->entered_sure & ~loop->escaped & ~loop->merging.lanes);
    resume(sub, start_of(sub, loop->header->continue_target), group);
}

/* The active lanes have gone their ways: finds the next to run. */
static void advance(SubgroupRun *sub)
{
    while (sub->depth) {
        if (sub->path_count && sub->paths[sub->path_count - 1].depth == sub->depth) {
            const PendingPath *path = &sub->paths[--sub->path_count];
            resume(sub, start_of(sub, path->block), path->group);
            return;
        }
        if (innermost(sub)->continuing.lanes) {
            continue_loop(sub, innermost(sub));
            return;
        }
        if (leave_construct(sub))
            return;
    }
    sub->status = SUBGROUP_DONE;
}

static void take_edge(SubgroupRun *sub, const BranchEdge *edge, LaneMask lanes, uint32_t loose)
{
    if (!lanes)
        return;
    for (size_t i = 0; i < edge->move_count; i++) {
        Reg *to = reg(sub, edge->moves[i].to);
        reg_copy(sub, to, reg(sub, edge->moves[i].from), lanes & ~sub->unsure);
        if (lanes & sub->unsure)
            reg_doubt(sub, to, lanes & sub->unsure);
    }
    send(sub, edge->target, (LaneGroup){lanes, loose});
}

void run_selection_merge(SubgroupRun *sub, const MicroOp *op)
{
    enter(sub, op, CONSTRUCT_SELECTION);
}

/* A doubt that comes from rounding costs an iteration or so. Any other may cost billions. */
static void remark_on_open_loop(SubgroupRun *sub, const MicroOp *op)
{
    MachineState *state = sub->state;
    FOR_EACH_LANE (lane, sub->active & sub->unsure) {
        const MachineRemark *doubt = &state->remarks[sub->lanes[lane].doubt - 1];
        if (doubt->kind != REMARK_RANGE && doubt->kind != REMARK_ATOMIC_ORDER)
            remark_matters(state,
                           remark(state, op->site, REMARK_OPEN_LOOP,
                                  "starts a loop that may not end, because %s", doubt->text));
    }
}

void run_loop_merge(SubgroupRun *sub, const MicroOp *op)
{
    Construct *loop = innermost(sub);
    if (loop->kind != CONSTRUCT_LOOP || loop->header != op->detail) {
        enter(sub, op, CONSTRUCT_LOOP);
        return;
    }
    /* If only unsure lanes went round, and changed nothing, more rounds would change nothing. */
    bool settled = loop->all_unsure && loop->doubts_at_header == sub->doubts;
    loop->iteration++;
    loop->all_unsure = !(sub->active & ~sub->unsure);
    loop->doubts_at_header = sub->doubts;
    if (settled) {
        remark_on_open_loop(sub, op);
        advance(sub);
    }
}

void run_branch(SubgroupRun *sub, const MicroOp *op)
{
    const BasicBlock *block = op->detail;
    take_edge(sub, block->edges, sub->active, sub->loose);
    advance(sub);
}

/* Returns the lanes whose way is unspecified. */
static LaneMask weigh_choice(SubgroupRun *sub, const MicroOp *op)
{
    Reg *choice = reg(sub, op->in[0]);
    LaneMask open = (choice->open | choice->ranged) & sub->active;
    if (choice->advisory & sub->active & ~open)
        advise_everything(sub->state, choice->advice);
    FOR_EACH_LANE (lane, open & ~sub->unsure)
        sub->lanes[lane].doubt = reg_why_inexact(sub, op, choice, lane);
    sub->unsure |= open;
    return open;
}

/* Lanes stay together while they take the same path. But without maximal reconvergence, once some
 * may leave a loop or an iteration ahead of others, iterations may mix. */
static uint32_t loose_after_parting(const SubgroupRun *sub, const MicroOp *op)
{
    const BasicBlock *block = op->detail;
    bool contained = block->merge && !block->continue_target && !block->escapes;
    if (sub->loose || sub->state->machine->rejoin == REJOIN_MAXIMAL)
        return sub->loose;
    return innermost(sub)->in_loop && !contained ? op->site : 0;
}

void run_conditional_branch(SubgroupRun *sub, const MicroOp *op)
{
    const BasicBlock *block = op->detail;
    const uint64_t *condition = reg(sub, op->in[0])->bits;
    LaneMask open = weigh_choice(sub, op), taken = 0;
    COLLECT_LANES(taken, lane, sub->active, condition[lane])
    LaneMask yes = taken | open, no = (sub->active & ~taken) | open;
    uint32_t loose = yes && no ? loose_after_parting(sub, op) : sub->loose;
    if (block->edges[0].target == block->edges[1].target) {
        take_edge(sub, &block->edges[0], sub->active, sub->loose);
    } else {
        take_edge(sub, &block->edges[1], no, loose);
        take_edge(sub, &block->edges[0], yes, loose);
    }
    advance(sub);
}

static const BranchEdge *edge_for(const BasicBlock *block, uint64_t selector)
{
    for (size_t i = 1; i < block->edge_count; i++)
        if (block->edges[i].literal == selector)
            return &block->edges[i];
    return block->edges;
}

/* Lanes with one selector stay together. Whether others that share a case, or fall into it, join
 * them is open even under maximal reconvergence. */
void run_switch(SubgroupRun *sub, const MicroOp *op)
{
    const BasicBlock *block = op->detail;
    const uint64_t *selector = reg(sub, op->in[0])->bits;
    LaneMask open = weigh_choice(sub, op), rest = sub->active & ~open;
    const BranchEdge *chosen[MAX_LANES];
    FOR_EACH_LANE (lane, rest)
        chosen[lane] = edge_for(block, selector[lane]);
    sub->workgroup->steps_left -= (int64_t)block->edge_count;
    while (rest) {
        unsigned first = lanes_first(rest);
        LaneMask same_case = 0, same_selector = 0;
        COLLECT_LANES(same_case, lane, rest, chosen[lane]->target == chosen[first]->target)
        COLLECT_LANES(same_selector, lane, rest, selector[lane] == selector[first])
        uint32_t loose = same_selector == sub->active ? sub->loose : loose_after_parting(sub, op);
        bool mixed =
            same_case != same_selector || (block->falls_through && same_case != sub->active);
        take_edge(sub, chosen[first], same_case | open, mixed && !loose ? op->site : loose);
        rest &= ~same_case;
    }
    for (size_t i = 0; open && i < block->edge_count; i++)
        take_edge(sub, &block->edges[i], open, op->site);
    advance(sub);
}

void run_call(SubgroupRun *sub, const MicroOp *op)
{
    if (!enter(sub, op, CONSTRUCT_CALL))
        return;
    innermost(sub)->after = sub->next;
    sub->next = start_of(sub, op->detail);
}

void run_return(SubgroupRun *sub, const MicroOp *op __attribute__((unused)))
{
    size_t depth = sub->depth - 1;
    while (sub->constructs[depth].kind != CONSTRUCT_CALL)
        depth--;
    join(sub, depth, &sub->constructs[depth].merging, (LaneGroup){sub->active, sub->loose});
    advance(sub);
}

void run_unreachable(SubgroupRun *sub, const MicroOp *op)
{
    if (sub->active & ~sub->unsure)
        stop_run(sub->state,
                 remark(sub->state, op->site, REMARK_UNDEFINED, "reaches OpUnreachable"));
    advance(sub);
}

RemarkId flow_reliance(SubgroupRun *sub, const MicroOp *op)
{
    if (!sub->loose)
        return 0;
    const Machine *machine = sub->state->machine;
    return remark(sub->state, op->site, REMARK_RECONVERGENCE,
                  "relies on which lanes run together after they part at %s, which %s",
                  site_name(machine, sub->loose).text,
                  machine->rejoin == REJOIN_MAXIMAL ? "even maximal reconvergence leaves open"
                                                    : "this shader's execution modes leave open");
}

void flow_stop_endless(SubgroupRun *sub)
{
    const Construct *longest = NULL;
    for (size_t i = 0; i < sub->depth; i++)
        if (sub->constructs[i].iteration > (longest ? longest->iteration : 0))
            longest = &sub->constructs[i];
    MachineState *state = sub->state;
    unsigned long long limit = state->dispatch.step_limit;
    stop_run(state, longest ? remark(state, longest->site, REMARK_LIMIT,
                                     "starts a loop that hasn't ended after %llu iterations, when "
                                     "its workgroup reaches the limit of %llu steps",
                                     (unsigned long long)longest->iteration, limit)
                            : remark(state, 0, REMARK_LIMIT,
                                     "a workgroup takes more than %llu steps", limit));
}
