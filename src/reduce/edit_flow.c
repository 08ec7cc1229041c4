/* Edits to a case's flow. */
#include "reduce/edits.h"

/* The link that points to the numbered statement, in the order in which they are written. */
static FlowNode **find_link(FlowNode **link, unsigned *number)
{
    for (; *link; link = &(*link)->next) {
        if ((*number)-- == 0)
            return link;
        for (unsigned arm = 0; arm < (*link)->arm_count; arm++) {
            FlowNode **found = find_link(&(*link)->arms[arm], number);
            if (found)
                return found;
        }
    }
    return NULL;
}

static FlowNode **statement(Editor *editor, unsigned number)
{
    return find_link(&editor->draft.flow->root, &number);
}

/* Numbers the sites anew, keeping each step at those that are left. */
static EditOutcome finish(Editor *editor)
{
    const Draft *draft = &editor->draft;
    for (size_t s = 0; s < draft->subject->step_count; s++) {
        unsigned sites = 0, site = 0;
        FlowNode **link;
        for (unsigned i = 0; (link = statement(editor, i)); i++)
            if ((*link)->kind == NODE_SITE)
                sites |= (draft->steps[s].sites >> (*link)->site & 1) << site++;
        draft->steps[s].sites = sites;
    }
    Error illegal;
    draft->flow->name = INLINE_FLOW;
    return made_if(flow_analyse(draft->flow, &illegal));
}

/* No branch at all, or else one: most faults need no more. */
EditOutcome plain_flow(Editor *editor, unsigned number)
{
    if (number > 1)
        return EDIT_EXHAUSTED;
    if (!statement(editor, number + 1))
        return EDIT_IDLE;
    FlowNode *nodes = ARENA_NEW(editor->arena, FlowNode, 2);
    nodes[1] = (FlowNode){NODE_IF, &conditions[0], .arms = {&nodes[0]}, .arm_count = 2};
    editor->draft.flow->root = &nodes[number];
    for (size_t s = 0; s < editor->draft.subject->step_count; s++)
        editor->draft.steps[s].sites = 1;
    return finish(editor);
}

EditOutcome drop_statement(Editor *editor, unsigned number)
{
    FlowNode **link = statement(editor, number);
    if (!link)
        return EDIT_EXHAUSTED;
    *link = (*link)->next;
    return finish(editor);
}

/* Puts one of its arms in a statement's place. */
EditOutcome unwrap_statement(Editor *editor, unsigned number)
{
    FlowNode **link = statement(editor, number / MAX_ARMS);
    if (!link)
        return EDIT_EXHAUSTED;
    FlowNode *node = *link;
    if (number % MAX_ARMS >= node->arm_count || !node->arms[number % MAX_ARMS])
        return EDIT_IDLE;
    *link = node->arms[number % MAX_ARMS];
    while (*link && (*link)->kind < NODE_BREAK)
        link = &(*link)->next;
    if (!*link || (*link)->kind == NODE_FALLTHROUGH)
        *link = node->next;
    return finish(editor);
}

EditOutcome drop_arm(Editor *editor, unsigned number)
{
    FlowNode **link = statement(editor, number / MAX_ARMS);
    if (!link)
        return EDIT_EXHAUSTED;
    FlowNode *node = *link;
    unsigned arm = number % MAX_ARMS;
    if (node->kind != NODE_SWITCH || node->arm_count == 2 || arm >= node->arm_count)
        return EDIT_IDLE;
    for (node->arm_count--; arm < node->arm_count; arm++)
        node->arms[arm] = node->arms[arm + 1];
    return finish(editor);
}

static bool to_first_arm(FlowNode *node)
{
    if (node->arms[0] || !node->arms[1])
        return false;
    node->arms[0] = node->arms[1];
    node->arms[1] = NULL;
    node->negated = !node->negated;
    return true;
}

/* Towards `if: mask` with a `then`, by way of the other two masks. */
EditOutcome plain_condition(Editor *editor, unsigned number)
{
    enum { MASKS = 3, FIRST_ARM = MASKS, POSITIVE, FROM_SWITCH, TRIES };
    FlowNode **link = statement(editor, number / TRIES);
    if (!link)
        return EDIT_EXHAUSTED;
    FlowNode *node = *link;
    unsigned which = number % TRIES;
    if (which == FROM_SWITCH && node->kind == NODE_SWITCH && node->arm_count == 2) {
        node->kind = NODE_IF;
        node->condition = &conditions[0];
    } else if (node->kind == NODE_IF && which < MASKS && node->condition > &conditions[which]) {
        node->condition = &conditions[which];
    } else if (node->kind == NODE_IF && which == POSITIVE && node->negated) {
        node->negated = false;
    } else if (node->kind != NODE_IF || which != FIRST_ARM || !to_first_arm(node)) {
        return EDIT_IDLE;
    }
    return finish(editor);
}
