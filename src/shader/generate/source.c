#include "shader/generate/source.h"

#include "base/embedded.h"
#include "shader/generate/writer.h"

static void require_extension(Text *lines, const char *name)
{
    text_printf(lines, "#extension %s : require\n", name);
}

const char *extension_lines(Arena *arena, FeatureSet needs)
{
    /* Every other subgroup extension brings the basic one with it. */
    if (needs & NEEDS(BALLOT))
        needs &= ~NEEDS(BASIC);
    Text lines = {0};
    bool intrinsics = false;
    for (unsigned rank = 0; needs; rank++) {
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
            const FeatureInfo *info = &feature_info[feature];
            if (!features_have(needs, feature) || info->glsl_rank != rank)
                continue;
            if (info->glsl)
                require_extension(&lines, info->glsl);
            intrinsics |= info->intrinsics;
            needs &= ~((FeatureSet)1 << feature);
        }
    }
    if (intrinsics)
        require_extension(&lines, "GL_EXT_spirv_intrinsics");
    return text_finish(&lines, arena);
}

static const char *write_body(Writer *writer)
{
    Text rest = {0}, body = {0};
    writer->code = &rest;
    write_before_flow(writer);
    write_flow(writer);
    write_after_flow(writer);
    writer->code = &body;
    if (writer->reads_control)
        write_line(writer, "%s = %s;", new_variable(writer, "uint", "control"),
                   spell_load(writer, writer->program->control, "at"));
    writer->code = NULL;
    text_add(&body, text_string(&rest));
    text_free(&rest);
    return text_finish(&body, writer->arena);
}

static const char *reworded(Writer *writer, const char *code)
{
    if (writer->plain)
        return with_control_unpacked(writer, code);
    return dialect_reword(writer->arena, writer->dialect, code, &writer->reworded,
                          &writer->declarations);
}

static void set_dispatch_names(Arena *arena, const Program *program, TemplateNames *names)
{
    template_set_number(arena, names, "size_x", program->geometry.local_size[0]);
    template_set_number(arena, names, "size_y", program->geometry.local_size[1]);
    template_set_number(arena, names, "size_z", program->geometry.local_size[2]);
    template_set_number(arena, names, "invocations", program->group_invocations);
    template_set_number(arena, names, "subgroups", program->group_trials);
    template_set_number(arena, names, "trials", program->trials);
    template_set_number(arena, names, "lanes", program->geometry.lanes);
}

static const char *fill_frame(Writer *writer, const char *frame, TemplateNames *names)
{
    Arena *arena = writer->arena;
    const Program *program = writer->program;
    writer->indent = 1;
    writer->globals = flow_has(program->setting.flow, NODE_CALL);
    spell_output(writer, program->identity, "id");
    for (const char *const *name = writer->dialect->frame_variables; *name; name++)
        template_set(names, *name, new_variable(writer, "uint", *name));
    template_set(names, "body", reworded(writer, write_body(writer)));
    const char *functions = reworded(writer, text_finish(&writer->functions, arena));
    text_add(&writer->declarations, functions);
    /* Some compilers treat a shader differently once it reads the size, so a bare one doesn't. */
    template_set(names, "size", program->setting.bare ? "0u" : reworded(writer, "gl_SubgroupSize"));
    template_set(names, "declarations", text_finish(&writer->declarations, arena));
    template_set(names, "extensions", extension_lines(arena, program->needs));
    return template_expand(arena, embedded_text(frame), names);
}

ShaderSource program_source(Arena *arena, const Program *program)
{
    Writer writer = {arena, program, &dialects[program->steps[0].step->family->language]};
    TemplateNames names = {0};
    set_dispatch_names(arena, program, &names);
    const char *text = fill_frame(&writer, writer.dialect->frame, &names);
    return (ShaderSource){text, writer.reworded};
}

static const char *slot_formula(const Program *program, bool plain)
{
    if (!plain)
        return "(gl_WorkGroupID.x * ${subgroups}u + gl_SubgroupID) % ${trials}u * ${lanes}u + "
               "gl_SubgroupInvocationID";
    bool unpadded = program->group_trials * program->geometry.lanes == program->group_invocations;
    return unpadded || program->workgroups == 1
               ? "id"
               : "gl_WorkGroupID.x * ${subgroups}u * ${lanes}u + gl_LocalInvocationIndex";
}

const char *program_source_apart(Arena *arena, const Program *program, bool plain,
                                 ColumnBuffers *buffers)
{
    Writer writer = {arena, program, &dialects[LANGUAGE_GLSL], .apart = buffers, .plain = plain};
    bool flat = program->geometry.local_size[0] == program->group_invocations;
    const char *sizes = flat ? "" : ", local_size_y = ${size_y}, local_size_z = ${size_z}";
    const char *invocation = flat && plain
                                 ? "gl_GlobalInvocationID.x"
                                 : "gl_WorkGroupID.x * ${invocations}u + gl_LocalInvocationIndex";
    TemplateNames names = {0};
    set_dispatch_names(arena, program, &names);
    template_set(&names, "more_sizes", template_expand(arena, sizes, &names));
    template_set(&names, "invocation", template_expand(arena, invocation, &names));
    template_set(&names, "slot", template_expand(arena, slot_formula(program, plain), &names));
    return fill_frame(&writer, "shaders/frame_apart.comp", &names);
}
