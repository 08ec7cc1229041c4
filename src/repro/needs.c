#include "repro/needs.h"

FeatureSet sizing_needs(const Geometry *geometry)
{
    bool sized = geometry->required_size || geometry->varying || geometry->full;
    return (sized ? NEEDS(SIZE_CONTROL) : 0) | (geometry->full ? NEEDS(FULL_SUBGROUPS) : 0);
}

FeatureSet pipeline_needs(const Program *program)
{
    FeatureSet needs = program->needs | sizing_needs(&program->geometry);
    for (size_t i = 0; i < program->step_count; i++)
        if (program->steps[i].floats_preserved)
            needs |= scalar_info[program->steps[i].step->type.scalar].preserved_by;
    return needs;
}

/* A reproducer runs on Vulkan 1.2, and needs no extension for what that has. A struct's second
 * member is never needed without its first. */
static const char *extension_of(const FeatureInfo *info)
{
    if (!info->holder)
        return info->extension;
    return info->holder->repro_type && !info->second_member ? info->holder->extension : NULL;
}

static bool needs_second_member(FeatureSet needs, const FeatureStructInfo *holder)
{
    for (; needs; needs &= needs - 1) {
        const FeatureInfo *info = &feature_info[first_feature(needs)];
        if (info->holder == holder && info->second_member)
            return true;
    }
    return false;
}

bool c_can_enable(FeatureSet needs)
{
    for (; needs; needs &= needs - 1) {
        const FeatureStructInfo *holder = feature_info[first_feature(needs)].holder;
        if (holder && !holder->repro_variable && !holder->repro_type)
            return false;
    }
    return true;
}

void set_c_needs(Arena *arena, FeatureSet needs, TemplateNames *names)
{
    Text operations = {0}, float_controls = {0}, features = {0}, extensions = {0};
    for (FeatureSet rest = needs; rest; rest &= rest - 1) {
        const FeatureInfo *info = &feature_info[first_feature(rest)];
        const FeatureStructInfo *holder = info->holder;
        if (info->operations)
            text_printf(&operations, "%s%s", operations.length ? " | " : "", info->operations);
        if (info->float_control)
            text_printf(&float_controls, " && v12->%s", info->float_control);
        if (holder && holder->repro_variable)
            text_printf(&features, "    %s->%s = VK_TRUE;\n", holder->repro_variable, info->member);
        if (extension_of(info))
            text_printf(&extensions, "\n    {\"%s\", %u, %d, %d}, ", extension_of(info),
                        holder ? holder->repro_type : 0, holder != NULL,
                        needs_second_member(needs, holder));
    }
    template_set(names, "operations", text_finish(&operations, arena));
    template_set(names, "float_controls", text_finish(&float_controls, arena));
    template_set(names, "features", text_finish(&features, arena));
    template_set(names, "extensions", text_finish(&extensions, arena));
}

const char *spell_amber_needs(Arena *arena, FeatureSet needs, Text *caveats)
{
    Text lines = {0};
    for (FeatureSet rest = needs; rest; rest &= rest - 1) {
        const FeatureInfo *info = &feature_info[first_feature(rest)];
        const FeatureStructInfo *holder = info->holder;
        if (extension_of(info))
            text_printf(&lines, "DEVICE_EXTENSION %s\n", extension_of(info));
        if (info->amber_operation)
            text_printf(&lines, "DEVICE_FEATURE SubgroupSupportedOperations.%s\n",
                        info->amber_operation);
        else if (holder && holder->amber)
            text_printf(&lines, "DEVICE_FEATURE %s%s\n", holder->amber, info->member);
        else if (holder)
            text_printf(caveats, "# Amber can't switch on %s, which the shader needs.\n",
                        info->member);
    }
    return text_finish(&lines, arena);
}
