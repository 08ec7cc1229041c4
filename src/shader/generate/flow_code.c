/* Prints a flow tree as statements. ir/flow/predict.c walks the same tree on the host. */
#include "shader/generate/writer.h"

static void write_list(Writer *writer, const FlowNode *node);

const char *spell_iteration(Writer *writer)
{
    return writer->loop_depth ? arena_printf(writer->arena, "i%u", writer->loop_depth - 1) : "0u";
}

static const char *spell_trips(Writer *writer, const char *control)
{
    return arena_printf(writer->arena, "(%s >> %u & 3u)", control,
                        CONTROL_TRIPS_SHIFT + 2 * (MAX(writer->loop_depth, 1u) - 1));
}

static const char *spell_key(Writer *writer)
{
    return arena_printf(writer->arena, "%s >> %d & 3u", spell_control(writer), CONTROL_KEY_SHIFT);
}

static void write_indented(Writer *writer, const FlowNode *list)
{
    writer->indent++;
    write_list(writer, list);
    writer->indent--;
}

static void write_if(Writer *writer, const FlowNode *node)
{
    TemplateNames names = {0};
    template_set(&names, "lane", "gl_SubgroupInvocationID");
    template_set(&names, "workgroup", "gl_WorkGroupID.x");
    template_set(&names, "iteration", spell_iteration(writer));
    set_control_name(writer, &names, "control", "control");
    set_control_name(writer, &names, "trips", spell_trips(writer, "control"));
    const char *test = template_expand(writer->arena, node->condition->code, &names);
    write_line(writer, node->negated ? "if (!(%s)) {" : "if (%s) {", test);
    write_indented(writer, node->arms[0]);
    if (node->arms[1]) {
        write_line(writer, "} else {");
        write_indented(writer, node->arms[1]);
    }
    write_line(writer, "}");
}

static void write_loop(Writer *writer, const FlowNode *node)
{
    writer->loop_depth++;
    const char *counter = spell_iteration(writer), *bound;
    if (node->kind == NODE_LOOP)
        bound =
            arena_printf(writer->arena, "%s >> %d",
                         spell_load(writer, writer->program->control, "0"), CONTROL_UNIFORM_SHIFT);
    else
        bound = spell_trips(writer, spell_control(writer));
    write_line(writer, "for (%s = 0u; %s < %s; %s++) {", new_variable(writer, "uint", counter),
               counter, bound, counter);
    write_indented(writer, node->arms[0]);
    write_line(writer, "}");
    writer->loop_depth--;
}

static void write_keys(Writer *writer, const FlowNode *node)
{
    write_line(writer, "for (;;) {");
    writer->indent++;
    write_line(writer, "if ((%s) == subgroupBroadcastFirst(%s)) {", spell_key(writer),
               spell_key(writer));
    write_indented(writer, node->arms[0]);
    write_line(writer, "    break;");
    write_line(writer, "}");
    writer->indent--;
    write_line(writer, "}");
}

static void write_switch(Writer *writer, const FlowNode *node)
{
    write_line(writer, "switch (%s) {", spell_key(writer));
    for (unsigned arm = 0; arm < node->arm_count; arm++) {
        if (arm + 1 < node->arm_count)
            write_line(writer, "case %uu:", arm);
        else
            write_line(writer, "default:");
        write_indented(writer, node->arms[arm]);
        if (!arm_falls_through(node->arms[arm]))
            write_line(writer, "    break;");
    }
    write_line(writer, "}");
}

static void write_call(Writer *writer, const FlowNode *node)
{
    unsigned number = writer->function_count++, caller_indent = writer->indent;
    write_line(writer, "call%u();", number);
    Text body = {0}, *caller = writer->code;
    writer->code = &body;
    writer->indent = 1;
    write_list(writer, node->arms[0]);
    text_printf(&writer->functions, "\nvoid call%u()\n{\n%s}\n", number, text_string(&body));
    text_free(&body);
    writer->code = caller;
    writer->indent = caller_indent;
}

static void write_op(Writer *writer, const FlowNode *node)
{
    write_site(writer, node->site);
}

static void write_jump(Writer *writer, const FlowNode *node)
{
    if (node->kind != NODE_FALLTHROUGH)
        write_line(writer, "%s;", node_names[node->kind]);
}

static void write_list(Writer *writer, const FlowNode *node)
{
    static void (*const writers[NODE_KIND_COUNT])(Writer *, const FlowNode *) = {
        [NODE_SITE] = write_op,          [NODE_IF] = write_if,
        [NODE_LOOP] = write_loop,        [NODE_WHILE] = write_loop,
        [NODE_KEYS] = write_keys,        [NODE_SWITCH] = write_switch,
        [NODE_CALL] = write_call,        [NODE_BREAK] = write_jump,
        [NODE_CONTINUE] = write_jump,    [NODE_RETURN] = write_jump,
        [NODE_FALLTHROUGH] = write_jump,
    };
    for (; node; node = node->next)
        writers[node->kind](writer, node);
}

void write_flow(Writer *writer)
{
    write_list(writer, writer->program->setting.flow->root);
}
