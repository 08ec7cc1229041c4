#include "cases/random_flow.h"

enum { DEEPEST = 4, MOST_CONSTRUCTS = 7 };

typedef struct {
    Arena *arena;
    Random *random;
    unsigned constructs_left;
} Grower;

/* What may stand at some point. flow_analyse has the last word. */
typedef struct {
    unsigned depth, loops;
    bool may_break, may_continue;
} Allowance;

static FlowNode *grow_list(Grower *grower, Allowance place, bool may_jump);

static FlowNode *new_node(Grower *grower, NodeKind kind)
{
    FlowNode *node = ARENA_NEW(grower->arena, FlowNode, 1);
    node->kind = kind;
    return node;
}

static void grow_if(Grower *grower, FlowNode *node, Allowance place)
{
    Random *random = grower->random;
    do
        node->condition = &conditions[random_below(random, (uint32_t)condition_count)];
    while (node->condition->needs_loop && !place.loops);
    node->negated = random_one_in(random, 3);
    node->arm_count = 2;
    node->arms[0] = grow_list(grower, place, true);
    if (random_one_in(random, 2))
        node->arms[1] = grow_list(grower, place, true);
}

static void grow_switch(Grower *grower, FlowNode *node, Allowance place)
{
    place.may_break = false;
    node->arm_count = 2 + random_below(grower->random, MAX_ARMS - 1);
    for (unsigned arm = 0; arm < node->arm_count; arm++) {
        bool falls = arm + 1 < node->arm_count && random_one_in(grower->random, 4);
        FlowNode **link = &node->arms[arm];
        if (!random_one_in(grower->random, 4))
            *link = grow_list(grower, place, !falls);
        while (*link)
            link = &(*link)->next;
        if (falls)
            *link = new_node(grower, NODE_FALLTHROUGH);
    }
}

static FlowNode *grow_construct(Grower *grower, Allowance place)
{
    static const NodeKind kinds[] = {NODE_IF,     NODE_IF,   NODE_IF,   NODE_IF,
                                     NODE_IF,     NODE_IF,   NODE_KEYS, NODE_CALL,
                                     NODE_SWITCH, NODE_LOOP, NODE_LOOP, NODE_WHILE};
    enum { LOOP_ROWS = 3 };
    uint32_t choices = COUNT_OF(kinds) - (place.loops == MAX_LOOP_DEPTH ? LOOP_ROWS : 0);
    FlowNode *node = new_node(grower, kinds[random_below(grower->random, choices)]);
    grower->constructs_left--;
    place.depth++;
    if (node->kind == NODE_IF) {
        grow_if(grower, node, place);
    } else if (node->kind == NODE_SWITCH) {
        grow_switch(grower, node, place);
    } else {
        bool loop = node->kind == NODE_LOOP || node->kind == NODE_WHILE;
        node->arm_count = 1;
        node->arms[0] = grow_list(grower, (Allowance){place.depth, place.loops + loop, loop, loop},
                                  random_one_in(grower->random, 8));
    }
    return node;
}

static NodeKind choose_jump(Random *random, Allowance place)
{
    if (place.may_break && random_one_in(random, 2))
        return NODE_BREAK;
    return place.may_continue && !random_one_in(random, 3) ? NODE_CONTINUE : NODE_RETURN;
}

static FlowNode *grow_list(Grower *grower, Allowance place, bool may_jump)
{
    Random *random = grower->random;
    bool jumps = may_jump && random_one_in(random, place.may_continue ? 2 : 6);
    unsigned length = !jumps + random_below(random, place.depth ? 2 : 3);
    FlowNode *first = NULL, **link = &first;
    for (; length; length--, link = &(*link)->next) {
        bool nests = grower->constructs_left && place.depth < DEEPEST && !random_one_in(random, 3);
        *link = nests ? grow_construct(grower, place) : new_node(grower, NODE_SITE);
    }
    if (jumps)
        *link = new_node(grower, choose_jump(random, place));
    return first;
}

const Flow *random_flow(Arena *arena, Random *random)
{
    Flow *flow = ARENA_NEW(arena, Flow, 1);
    Error too_large;
    do {
        Grower grower = {arena, random, 1 + random_below(random, MOST_CONSTRUCTS)};
        *flow = (Flow){INLINE_FLOW, grow_list(&grower, (Allowance){0}, false)};
    } while (!flow_analyse(flow, &too_large));
    return flow;
}
