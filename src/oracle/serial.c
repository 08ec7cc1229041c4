/* Each access is an edge from the value that it found to the value that it left. An order is a
 * path from the first value to the last that uses every edge once, so by Euler's theorem there is
 * one exactly when each value is left as often as it is found, and all values hang together. That
 * holds for any operator, so sums may wrap and minima may repeat. */
#include "oracle/serial.h"

const char serial_rule[] =
    "Atomic operations on one location happen in some serial order, in which each returns what the "
    "one before it left (SPIR-V 3.3.18; Vulkan, Memory Model, Scoped Modification Order).";
const char queue_rule[] =
    "A queue's counter moves by the number of active lanes, and each lane gets a slot of its own, "
    "so none is skipped or given twice (SPIR-V 3.3.18; Vulkan, Memory Model, Scoped Modification "
    "Order).";

typedef struct Node {
    uint64_t value;
    int64_t surplus;     /* times left, less times found */
    struct Node *parent; /* towards its component's root; NULL in an empty slot */
} Node;

struct Orderer {
    Node *nodes; /* a hash table */
    size_t slots;
    bool *stray;
};

/* A history has at most two values for each access and two more, so half the slots stay empty. */
static size_t slots_for(size_t accesses)
{
    size_t slots = 4;
    while (slots < 4 * (accesses + 1))
        slots *= 2;
    return slots;
}

Orderer *orderer_new(Arena *arena, size_t most)
{
    Orderer *orderer = ARENA_NEW(arena, Orderer, 1);
    orderer->nodes = ARENA_NEW(arena, Node, slots_for(most));
    orderer->stray = ARENA_NEW(arena, bool, most);
    return orderer;
}

static Node *node_for(const Orderer *orderer, uint64_t value)
{
    size_t slot = value * 0x9e3779b97f4a7c15u >> (64 - __builtin_ctzll(orderer->slots));
    while (orderer->nodes[slot].parent && orderer->nodes[slot].value != value)
        slot = (slot + 1) & (orderer->slots - 1);
    Node *node = &orderer->nodes[slot];
    if (!node->parent)
        *node = (Node){value, 0, node};
    return node;
}

static Node *root_of(Node *node)
{
    while (node->parent != node)
        node = node->parent = node->parent->parent;
    return node;
}

static bool is_balanced(const Orderer *orderer, History history, uint64_t *unclaimed)
{
    for (size_t i = 0; i <= history.count; i++) {
        uint64_t value = i ? history.accesses[i - 1].left : history.first;
        if (node_for(orderer, value)->surplus > 0) {
            *unclaimed = value;
            return false;
        }
    }
    return true;
}

Ordering find_order(Orderer *orderer, History history)
{
    orderer->slots = slots_for(history.count);
    memset(orderer->nodes, 0, orderer->slots * sizeof *orderer->nodes);
    Node *start = node_for(orderer, history.first);
    start->surplus++;
    node_for(orderer, history.last)->surplus--;
    for (size_t i = 0; i < history.count; i++) {
        Node *from = node_for(orderer, history.accesses[i].found);
        Node *to = node_for(orderer, history.accesses[i].left);
        from->surplus--;
        to->surplus++;
        root_of(to)->parent = root_of(from);
    }
    Ordering ordering = {.stray = orderer->stray, .unclaimed = history.last};
    bool balanced = ordering.explained = is_balanced(orderer, history, &ordering.unclaimed);
    for (size_t i = 0; i < history.count; i++) {
        Node *from = node_for(orderer, history.accesses[i].found);
        orderer->stray[i] = balanced ? root_of(from) != root_of(start) : from->surplus < 0;
        ordering.explained &= !orderer->stray[i];
    }
    return ordering;
}

/* Every operator but exchange, which has no combiner, gives the same last value in any order. */
uint64_t possible_last_value(AccessFunction *access, Scalar scalar, Combiner combiner,
                             History history, const uint64_t *operands)
{
    uint64_t value = history.first;
    for (size_t i = 0; i < history.count; i++) {
        value = access(scalar, combiner, operands[i], value).left;
        if (combiner == COMBINE_NONE && value == history.last)
            break;
    }
    return value;
}
