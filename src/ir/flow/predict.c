/* Walks one subgroup through a flow, as maximal reconvergence would. */
#include "ir/flow/flow.h"

#include <string.h>

typedef struct {
    const Flow *flow;
    const uint32_t *control;
    unsigned workgroup;
    Prediction *prediction;
    unsigned iterations[MAX_LOOP_DEPTH], depth;
    LaneMask broken, continued, returned; /* waiting at the innermost loop's or call's end */
} FlowWalk;

/* Each of these returns the lanes that come out at the end. */
static LaneMask walk_list(FlowWalk *walk, const FlowNode *node, LaneMask lanes);

static LaneMask lanes_where(const FlowWalk *walk, const Condition *condition, LaneMask lanes)
{
    unsigned depth = walk->depth ? walk->depth - 1 : 0;
    FlowState state = {walk->control, walk->workgroup, depth, walk->iterations[depth]};
    return condition->holds_for(&state, lanes);
}

static LaneMask lanes_with_key(const FlowWalk *walk, unsigned key, LaneMask lanes)
{
    LaneMask found = 0;
    COLLECT_LANES(found, lane, lanes, control_key(walk->control[lane]) == key)
    return found;
}

static LaneMask walk_site(FlowWalk *walk, const FlowNode *node, LaneMask lanes)
{
    unsigned visit = 0;
    for (unsigned depth = 0; depth < walk->depth; depth++)
        visit = visit * LOOP_TRIPS + walk->iterations[depth];
    visit += walk->flow->sites[node->site].first_visit;
    Prediction *prediction = walk->prediction;
    prediction->tangles[prediction->tangle_count++] = (ExpectedTangle){node->site, visit, lanes};
    prediction->visitors[visit] |= lanes;
    return lanes;
}

static LaneMask walk_if(FlowWalk *walk, const FlowNode *node, LaneMask lanes)
{
    LaneMask taken = lanes_where(walk, node->condition, lanes) ^ (node->negated ? lanes : 0);
    LaneMask from_then = walk_list(walk, node->arms[0], taken);
    return from_then | walk_list(walk, node->arms[1], lanes & ~taken);
}

static LaneMask walk_loop(FlowWalk *walk, const FlowNode *node, LaneMask lanes)
{
    LaneMask outer_broken = walk->broken, outer_continued = walk->continued;
    unsigned depth = walk->depth++;
    walk->broken = 0;
    for (unsigned iteration = 0; iteration < LOOP_TRIPS; iteration++) {
        walk->iterations[depth] = iteration;
        if (node->kind == NODE_WHILE)
            COLLECT_LANES(walk->broken, lane, lanes,
                          iteration >= control_trips(walk->control[lane], depth))
        walk->continued = 0;
        lanes = walk_list(walk, node->arms[0], lanes & ~walk->broken);
        lanes |= walk->continued;
    }
    lanes |= walk->broken;
    walk->depth--;
    walk->broken = outer_broken;
    walk->continued = outer_continued;
    return lanes;
}

static LaneMask walk_keys(FlowWalk *walk, const FlowNode *node, LaneMask lanes)
{
    LaneMask out = 0;
    while (lanes) {
        unsigned key = control_key(walk->control[lanes_first(lanes)]);
        LaneMask matching = lanes_with_key(walk, key, lanes);
        out |= walk_list(walk, node->arms[0], matching);
        lanes &= ~matching;
    }
    return out;
}

static LaneMask walk_switch(FlowWalk *walk, const FlowNode *node, LaneMask lanes)
{
    LaneMask out = 0, falling = 0;
    for (unsigned arm = 0; arm < node->arm_count; arm++) {
        LaneMask selected = arm + 1 < node->arm_count ? lanes_with_key(walk, arm, lanes) : lanes;
        LaneMask at_end = walk_list(walk, node->arms[arm], selected | falling);
        lanes &= ~selected;
        falling = arm_falls_through(node->arms[arm]) ? at_end : 0;
        out |= at_end & ~falling;
    }
    return out;
}

static LaneMask walk_call(FlowWalk *walk, const FlowNode *node, LaneMask lanes)
{
    LaneMask outer_returned = walk->returned;
    walk->returned = 0;
    lanes = walk_list(walk, node->arms[0], lanes);
    lanes |= walk->returned;
    walk->returned = outer_returned;
    return lanes;
}

static LaneMask walk_jump(FlowWalk *walk, const FlowNode *node, LaneMask lanes)
{
    if (node->kind == NODE_FALLTHROUGH)
        return lanes;
    *(node->kind == NODE_BREAK      ? &walk->broken
      : node->kind == NODE_CONTINUE ? &walk->continued
                                    : &walk->returned) |= lanes;
    return 0;
}

static LaneMask walk_list(FlowWalk *walk, const FlowNode *node, LaneMask lanes)
{
    static LaneMask (*const walkers[NODE_KIND_COUNT])(FlowWalk *, const FlowNode *, LaneMask) = {
        [NODE_SITE] = walk_site,        [NODE_IF] = walk_if,
        [NODE_LOOP] = walk_loop,        [NODE_WHILE] = walk_loop,
        [NODE_KEYS] = walk_keys,        [NODE_SWITCH] = walk_switch,
        [NODE_CALL] = walk_call,        [NODE_BREAK] = walk_jump,
        [NODE_CONTINUE] = walk_jump,    [NODE_RETURN] = walk_jump,
        [NODE_FALLTHROUGH] = walk_jump,
    };
    for (; node && lanes; node = node->next)
        lanes = walkers[node->kind](walk, node, lanes);
    return lanes;
}

void flow_predict(const Flow *flow, LaneMask present, const uint32_t control[MAX_LANES],
                  unsigned workgroup, Prediction *prediction)
{
    FlowWalk walk = {flow, control, workgroup, prediction};
    prediction->tangle_count = 0;
    memset(prediction->visitors, 0, flow->visit_count * sizeof prediction->visitors[0]);
    prediction->finishers = walk_list(&walk, flow->root, present);
}
