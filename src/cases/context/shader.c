#include "cases/context/shader.h"

#include "cases/context/writer.h"

/* A row with control flow of its own needs the whole workgroup, or its lanes may not rejoin. */
static void write_case(ContextWriter *writer, const ContextUse *use)
{
    write_code(writer, use->scalar, context_tags(use) & TAG_FLOW ? "{" : "if (masked) {");
    write_use(writer, use, (UseFrame){"loaded", "result ="});
    write_code(writer, use->scalar, "}");
}

FeatureSet context_needs(const ContextUse *use)
{
    Arena arena = {0};
    ContextWriter writer = {&arena};
    write_case(&writer, use);
    writer_discard(&writer);
    arena_free(&arena);
    return writer.needs | NEEDS(BASIC);
}

const Case *context_shader(Arena *arena, CaseList cases)
{
    ContextWriter writer = {arena};
    unsigned least_size = 0;
    for (size_t i = 0; i < cases.count; i++) {
        least_size = MAX(least_size, context_least_size(cases.items[i]->context));
        writer.part = (unsigned)i;
        write_case(&writer, cases.items[i]->context);
    }
    ShaderCase *shader;
    Case *made = finish_shader(&writer, cases.items[0]->name, cases.items[0]->setting, &shader);
    shader->extra_parts = writer.part;
    shader->sizes &= -least_size;
    return made;
}
