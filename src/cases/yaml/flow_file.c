#include "cases/yaml/flow_file.h"

#include <string.h>

enum { NODE_LIMIT = 200 };

typedef struct {
    Arena *arena;
    unsigned node_count;
    Error *error;
} FlowReader;

static bool read_list(FlowReader *reader, const Yaml *statements, FlowNode **link);

static bool read_if(FlowReader *reader, const Yaml *map, FlowNode *node)
{
    if (!yaml_expect_keys(map, "if then else", reader->error))
        return false;
    const Yaml *test = yaml_get(map, "if");
    node->negated = starts_with(test->word, "not ");
    const char *name = test->word + (node->negated ? strlen("not ") : 0);
    node->condition = condition_named(name + strspn(name, " "));
    if (!node->condition) {
        Text known = {0};
        for (size_t i = 0; i < condition_count; i++)
            text_printf(&known, " %s", conditions[i].name);
        return yaml_fail(test, reader->error, "unknown condition `%s`; the conditions are:%s", name,
                         text_finish(&known, reader->arena));
    }
    node->arm_count = 2;
    return read_list(reader, yaml_get(map, "then"), &node->arms[0]) &&
           read_list(reader, yaml_get(map, "else"), &node->arms[1]);
}

static bool read_switch(FlowReader *reader, const Yaml *arms, FlowNode *node)
{
    if (arms->kind != YAML_LIST || arms->count < 2 || arms->count > MAX_ARMS)
        return yaml_fail(arms, reader->error, "`switch` takes a list of 2 to %d arms", MAX_ARMS);
    for (; node->arm_count < arms->count; node->arm_count++)
        if (!read_list(reader, &arms->items[node->arm_count], &node->arms[node->arm_count]))
            return false;
    return true;
}

static bool read_statement(FlowReader *reader, const Yaml *statement, FlowNode *node)
{
    node->line = statement->line;
    if (++reader->node_count > NODE_LIMIT)
        return yaml_fail(statement, reader->error, "a flow may have %d statements", NODE_LIMIT);
    if (yaml_get(statement, "if")) {
        node->kind = NODE_IF;
        return read_if(reader, statement, node);
    }
    bool construct = statement->kind == YAML_MAP && statement->count == 1;
    const char *word = construct ? statement->items[0].key : statement->word;
    while (node->kind < NODE_KIND_COUNT && strcmp(node_names[node->kind], word) != 0)
        node->kind++;
    if (node->kind == NODE_KIND_COUNT || node->kind == NODE_IF ||
        construct != (node->kind >= NODE_LOOP && node->kind <= NODE_CALL))
        return yaml_fail(statement, reader->error,
                         "unknown statement `%s`; write op, break, continue, return or "
                         "fallthrough, or one of if:, loop:, while:, keys:, switch: and call:",
                         word);
    if (node->kind == NODE_SWITCH)
        return read_switch(reader, &statement->items[0], node);
    node->arm_count = construct;
    return !construct || read_list(reader, &statement->items[0], &node->arms[0]);
}

static bool read_list(FlowReader *reader, const Yaml *statements, FlowNode **link)
{
    size_t count;
    const Yaml *items = yaml_as_list(statements, &count);
    for (size_t i = 0; i < count; i++, link = &(*link)->next) {
        *link = ARENA_NEW(reader->arena, FlowNode, 1);
        if (!read_statement(reader, &items[i], *link))
            return false;
    }
    return true;
}

const Flow *flow_read(Arena *arena, const char *name, const Yaml *statements, Error *error)
{
    FlowReader reader = {arena, 0, error};
    Flow *flow = ARENA_NEW(arena, Flow, 1);
    flow->name = name;
    if (!read_list(&reader, statements, &flow->root))
        return NULL;
    if (!flow->root)
        yaml_fail(statements, error, "the flow has no `op`");
    else if (flow_analyse(flow, error))
        return flow;
    else
        error_set(error, "%s:%s", statements->path, error->text);
    return NULL;
}

static void write_list(Text *text, const FlowNode *node);

static void write_construct(Text *text, const FlowNode *node)
{
    text_printf(text, "{%s: ", node_names[node->kind]);
    if (node->kind == NODE_IF)
        text_printf(text, "%s%s, then: ", node->negated ? "not " : "", node->condition->name);
    text_add(text, node->kind == NODE_SWITCH ? "[" : "");
    for (unsigned arm = 0; arm < node->arm_count; arm++) {
        if (node->kind == NODE_IF && arm && !node->arms[arm])
            continue;
        text_add(text, !arm ? "" : node->kind == NODE_IF ? ", else: " : ", ");
        write_list(text, node->arms[arm]);
    }
    text_add(text, node->kind == NODE_SWITCH ? "]}" : "}");
}

static void write_list(Text *text, const FlowNode *node)
{
    text_add(text, "[");
    for (; node; node = node->next) {
        if (node->arm_count)
            write_construct(text, node);
        else
            text_add(text, node_names[node->kind]);
        text_add(text, node->next ? ", " : "");
    }
    text_add(text, "]");
}

void flow_write(Text *text, const Flow *flow)
{
    write_list(text, flow->root);
}
