/* Checks a flow, numbers its sites, and works out what each is promised. */
#include "ir/flow/flow.h"

#include <string.h>

const char *const node_names[NODE_KIND_COUNT] = {
    [NODE_SITE] = "op",
    [NODE_IF] = "if",
    [NODE_LOOP] = "loop",
    [NODE_WHILE] = "while",
    [NODE_KEYS] = "keys",
    [NODE_SWITCH] = "switch",
    [NODE_CALL] = "call",
    [NODE_BREAK] = "break",
    [NODE_CONTINUE] = "continue",
    [NODE_RETURN] = "return",
    [NODE_FALLTHROUGH] = "fallthrough",
};

bool arm_falls_through(const FlowNode *arm)
{
    while (arm && arm->next)
        arm = arm->next;
    return arm && arm->kind == NODE_FALLTHROUGH;
}

typedef struct {
    unsigned loop_depth;
    bool may_break, may_continue, may_fall_through;
} Nesting;

static bool number_list(Flow *flow, FlowNode *node, Nesting place, unsigned *rank, Error *error);

static bool number_site(Flow *flow, FlowNode *node, Nesting place, unsigned *rank, Error *error)
{
    unsigned visits = 1;
    for (unsigned depth = 0; depth < place.loop_depth; depth++)
        visits *= LOOP_TRIPS;
    if (flow->site_count == MAX_SITES || flow->visit_count + visits > MAX_VISITS)
        return error_set(error,
                         "%u: a flow may hold %d `op`s, and %d when each counts once for every "
                         "iteration",
                         node->line, MAX_SITES, MAX_VISITS);
    node->site = flow->site_count++;
    flow->sites[node->site] = (Site){flow->visit_count, visits, place.loop_depth, (*rank)++};
    flow->visit_count += visits;
    flow->rank_count = MAX(flow->rank_count, *rank);
    return true;
}

static Nesting place_in_arm(Nesting place, const FlowNode *node, unsigned arm)
{
    place.may_fall_through = node->kind == NODE_SWITCH && arm + 1 < node->arm_count;
    if (node->kind == NODE_LOOP || node->kind == NODE_WHILE)
        return (Nesting){place.loop_depth + 1, true, true, false};
    if (node->kind == NODE_KEYS || node->kind == NODE_CALL)
        return (Nesting){.loop_depth = place.loop_depth};
    /* In a switch, a break would leave the switch and not the loop. */
    place.may_break &= node->kind != NODE_SWITCH;
    return place;
}

static const char *misplacement(const FlowNode *node, Nesting place)
{
    if (node->kind >= NODE_BREAK && node->next)
        return "must be the last of its list";
    if (node->kind == NODE_BREAK && !place.may_break)
        return "needs a `loop` or `while` around it, with no `switch`, `keys` or `call` between";
    if (node->kind == NODE_CONTINUE && !place.may_continue)
        return "needs a `loop` or `while` around it, with no `keys` or `call` between";
    if (node->kind == NODE_FALLTHROUGH && !place.may_fall_through)
        return "may only end a `switch` arm that has another after it";
    if ((node->kind == NODE_LOOP || node->kind == NODE_WHILE) && place.loop_depth == MAX_LOOP_DEPTH)
        return "is inside two loops already, which is the limit";
    if (node->kind == NODE_IF && node->condition->needs_loop && place.loop_depth == 0)
        return "tests a condition that needs a `loop` or `while` around it";
    return NULL;
}

static bool number_node(Flow *flow, FlowNode *node, Nesting place, unsigned *rank, Error *error)
{
    const char *problem = misplacement(node, place);
    if (problem)
        return error_set(error, "%u: `%s` %s", node->line, node_names[node->kind], problem);
    flow->kinds |= 1u << node->kind;
    if (node->kind == NODE_SITE)
        return number_site(flow, node, place, rank, error);
    unsigned first_rank = *rank;
    for (unsigned arm = 0; arm < node->arm_count; arm++) {
        unsigned arm_rank = arm && arm_falls_through(node->arms[arm - 1]) ? *rank : first_rank;
        if (!number_list(flow, node->arms[arm], place_in_arm(place, node, arm), &arm_rank, error))
            return false;
        *rank = MAX(*rank, arm_rank);
    }
    return true;
}

static bool number_list(Flow *flow, FlowNode *node, Nesting place, unsigned *rank, Error *error)
{
    for (; node; node = node->next)
        if (!number_node(flow, node, place, rank, error))
            return false;
    return true;
}

/* A bit for each kind of jump that leaves this statement other than through its end. */
static unsigned escapes(const FlowNode *node)
{
    unsigned jumps = node->kind >= NODE_BREAK && node->kind <= NODE_RETURN ? 1u << node->kind : 0;
    for (unsigned arm = 0; arm < node->arm_count; arm++)
        for (const FlowNode *inner = node->arms[arm]; inner; inner = inner->next)
            jumps |= escapes(inner);
    if (node->kind == NODE_LOOP || node->kind == NODE_WHILE)
        return jumps & 1u << NODE_RETURN;
    return node->kind == NODE_CALL ? 0 : jumps;
}

static bool list_escapes(const FlowNode *node)
{
    return node && (escapes(node) || list_escapes(node->next));
}

/* `uniform` is control flow that is uniform in the sense that reconvergence needs: over the
 * workgroup (SPIR-V 2.2.5), or with SPV_KHR_subgroup_uniform_control_flow over the subgroup. */
typedef struct {
    Promise promise;
    bool uniform;
} Convergence;

static Convergence inside_branch(Convergence outer, Agreement agreement, Reconvergence rules)
{
    Agreement needed = rules == RECONVERGE_DEFAULT ? AGREE_WORKGROUP : AGREE_SUBGROUP;
    /* Lanes stay together while they take the same path (SPIR-V 2.2.5). */
    Promise most = agreement == AGREE_NOBODY ? PROMISE_PREDICTED : PROMISE_WHOLE;
    return (Convergence){MIN(outer.promise, most), outer.uniform && agreement >= needed};
}

static Convergence inside(const FlowNode *node, unsigned arm, Convergence outer,
                          Reconvergence rules)
{
    const Convergence nothing = {PROMISE_NOTHING, false};
    Convergence divergent = inside_branch(outer, AGREE_NOBODY, rules);
    switch (node->kind) {
    case NODE_IF:
        return inside_branch(outer, node->condition->agreement, rules);
    case NODE_CALL:
        return outer;
    case NODE_SWITCH: {
        /* Even maximal reconvergence leaves it open whether different selectors join. */
        bool one_selector = (arm + 1 < node->arm_count || node->arm_count == KEY_COUNT) &&
                            !(arm && arm_falls_through(node->arms[arm - 1]));
        return rules == RECONVERGE_MAXIMAL && one_selector ? divergent : nothing;
    }
    default:
        if (node->kind == NODE_LOOP && outer.uniform && !list_escapes(node->arms[0]))
            return outer;
        /* Without maximal reconvergence, the iterations of a divergent loop may mix. */
        return rules == RECONVERGE_MAXIMAL ? divergent : nothing;
    }
}

/* Lanes rejoin after a construct that all entered uniformly and none escapes (SPIR-V 2.2.5).
 * Maximal reconvergence rejoins all but those that escaped, anywhere. */
static Convergence after(const FlowNode *node, Convergence before, Reconvergence rules)
{
    if (node->kind == NODE_SITE)
        return before;
    if (rules == RECONVERGE_MAXIMAL)
        return escapes(node) ? inside_branch(before, AGREE_NOBODY, rules) : before;
    /* Nothing else promises that lanes rejoin after returning from a call at different points. */
    bool scattered = node->kind == NODE_CALL ? list_escapes(node->arms[0]) : escapes(node);
    return before.uniform && !scattered ? before : (Convergence){PROMISE_NOTHING, false};
}

static void promise_list(Flow *flow, const FlowNode *node, Convergence standing,
                         Reconvergence rules)
{
    for (; node; node = node->next) {
        if (node->kind == NODE_SITE) {
            flow->sites[node->site].promise[rules] = standing.promise;
            flow->sites[node->site].uniform[rules] = standing.uniform;
        }
        for (unsigned arm = 0; arm < node->arm_count; arm++)
            promise_list(flow, node->arms[arm], inside(node, arm, standing, rules), rules);
        standing = after(node, standing, rules);
    }
}

bool flow_analyse(Flow *flow, Error *error)
{
    *flow = (Flow){flow->name, flow->root};
    unsigned rank = 0;
    if (!number_list(flow, flow->root, (Nesting){0}, &rank, error))
        return false;
    if (flow->site_count == 0)
        return error_set(error, "%u: the flow has no `op`", flow->root ? flow->root->line : 1);
    flow->all_finish = !list_escapes(flow->root);
    for (Reconvergence rules = 0; rules < RECONVERGE_COUNT; rules++)
        promise_list(flow, flow->root, (Convergence){PROMISE_WHOLE, true}, rules);
    return true;
}

const Flow *flow_named(const FlowList *flows, const char *name)
{
    for (size_t i = 0; i < flows->count; i++)
        if (strcmp(flows->items[i]->name, name) == 0)
            return flows->items[i];
    return NULL;
}
