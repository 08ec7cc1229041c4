#include "shader/generate/step_names.h"

#include "base/spirv.h"

const char *input_variable(Writer *writer, const Input *input)
{
    return arena_printf(writer->arena, "%c%td", "xya"[input->role],
                        input - writer->program->inputs);
}

const char *origin_variable(Writer *writer, const PlacedStep *placed)
{
    /* Steps that share a column and an origin share the variable. */
    const PlacedStep *first = writer->program->steps;
    while (first != placed && !(placed->inputs[ROLE_OPERAND] &&
                                first->inputs[ROLE_OPERAND] == placed->inputs[ROLE_OPERAND] &&
                                first->step->origin == placed->step->origin))
        first++;
    return arena_printf(writer->arena, "x%td", first - writer->program->steps);
}

const char *fed_variable(Writer *writer, const PlacedStep *placed)
{
    return arena_printf(writer->arena, "fed%zu", placed->case_index);
}

/* The default differs from the value that the pipeline gives. */
static const char *spell_spec_constant(Writer *writer, const PlacedStep *placed, unsigned component)
{
    ValueType scalar = {placed->step->type.scalar, 1, false};
    uint32_t id = first_constant_id(writer->program, placed) + component;
    const char *unspecialized = spell_literal(
        writer, scalar.scalar, placed->constant[component] == 0 && scalar.scalar == SCALAR_BOOL);
    declare_once(writer,
                 arena_printf(writer->arena, "layout(constant_id = %u) const %s spec%u = %s;\n", id,
                              spell_type(writer, scalar), id, unspecialized));
    return arena_printf(writer->arena, "spec%u", id);
}

static const char *spell_push_constant(Writer *writer, const PlacedStep *placed, unsigned component)
{
    Arena *arena = writer->arena;
    Scalar scalar = placed->step->type.scalar;
    bool wide = scalar_info[scalar].bits == 64;
    unsigned word = placed->push_word + component * (wide ? 2 : 1);
    declare_once(writer,
                 arena_printf(arena, "layout(push_constant) uniform Push { uint push[%d]; };\n",
                              PUSH_WORDS));
    const char *value = arena_printf(arena, "push[%u]", word);
    if (wide)
        value = arena_printf(arena, "pack%s2x32(uvec2(%s, push[%u]))",
                             scalar_is_float(scalar) ? "Double" : "Uint", value, word + 1);
    else if (scalar_is_float(scalar))
        value = arena_printf(arena, "uintBitsToFloat(%s)", value);
    return arena_printf(arena, "%s(%s)", spell_type(writer, (ValueType){scalar, 1, false}), value);
}

static const char *spell_constant(Writer *writer, const PlacedStep *placed)
{
    const Step *step = placed->step;
    const char *components[MAX_COMPONENTS] = {""};
    for (unsigned c = 0; c < step->type.width; c++)
        if (step->origin->source == SOURCE_SPEC)
            components[c] = spell_spec_constant(writer, placed, c);
        else if (step->origin->source == SOURCE_PUSH)
            components[c] = spell_push_constant(writer, placed, c);
        else
            components[c] = spell_literal(writer, step->type.scalar, placed->constant[c]);
    return spell_vector(writer, step->type, components);
}

static void set_type_names(Writer *writer, const Step *step, TemplateNames *names)
{
    Arena *arena = writer->arena;
    ValueType type = step->type;
    const ScalarInfo *info = &scalar_info[type.scalar];
    template_set(names, "T", spell_conversion(writer, type));
    template_set(names, "S", spell_type(writer, (ValueType){type.scalar, 1, false}));
    template_set(names, "B", spell_conversion(writer, result_type(RESULT_BOOLS, type)));
    template_set_number(arena, names, "bits", info->bits);
    template_set(names, "less", type.width == 1 ? "LESS" : "lessThan");
    if (type.width == 1 && step->consumer->result == RESULT_BOOLS)
        declare_once(writer, "#define LESS(a, b) ((a) < (b))\n");
    template_set_number(arena, names, "opcode", step->operation->opcodes[info->kind]);
}

static void set_mode_names(Writer *writer, Mode mode, TemplateNames *names)
{
    static const struct {
        const char *word;
        SpvGroupOperation operation;
    } scans[MODE_MASKS + 1] = {
        [MODE_INCLUSIVE] = {"Inclusive", SpvGroupOperationInclusiveScan},
        [MODE_EXCLUSIVE] = {"Exclusive", SpvGroupOperationExclusiveScan},
        [MODE_CLUSTERED] = {"Clustered", SpvGroupOperationClusteredReduce},
    };
    Arena *arena = writer->arena;
    const unsigned *n = mode.number;
    const char *word = scans[mode.kind].word;
    template_set(names, "Mode", word ? word : "");
    template_set_number(arena, names, "group_operation",
                        word ? scans[mode.kind].operation : SpvGroupOperationReduce);
    template_set_number(arena, names, "reduce", SpvGroupOperationReduce);
    template_set(names, "subgroup", arena_printf(arena, "%du", SpvScopeSubgroup));
    template_set(names, "cluster",
                 mode.kind == MODE_CLUSTERED ? arena_printf(arena, ", %uu", n[0]) : "");
    bool clustered = mode.kind == MODE_CLUSTERED;
    template_set(names, "cluster_parameter", clustered ? ", uint cluster" : "");
    template_set_number(arena, names, "scan_capability",
                        clustered ? SpvCapabilityGroupNonUniformClustered
                                  : SpvCapabilityGroupNonUniformArithmetic);
    template_set(names, "span", clustered ? arena_printf(arena, "%uu", n[0]) : "gl_SubgroupSize");
    if (mode.kind == MODE_CONSTANT)
        template_set(names, "a", arena_printf(arena, "%uu", n[0]));
    if (mode.kind == MODE_PATTERN)
        template_set(names, "numbers",
                     arena_printf(arena, "%u, %u, %u, %u", n[0], n[1], n[2], n[3]));
    if (mode.kind == MODE_MASKS)
        template_set(names, "numbers", arena_printf(arena, "%u, %u, %u", n[0], n[1], n[2]));
}

static const char *function_name(Writer *writer, const PlacedStep *placed)
{
    char type[TYPE_NAME_SIZE];
    const Step *step = placed->step;
    ValueType taken =
        placed->spelling->by_component ? (ValueType){step->type.scalar, 1, false} : step->type;
    char *name = arena_printf(writer->arena, "%s_%s_%s", step->family->name, step->operation->name,
                              type_name(taken, type));
    for (char *dash; (dash = strchr(name, '-'));)
        *dash = '_';
    return name;
}

static void set_input_names(Writer *writer, const PlacedStep *placed, TemplateNames *names)
{
    const Program *program = writer->program;
    const Input *const *inputs = placed->inputs;
    if (inputs[ROLE_OPERAND]) {
        Column column = inputs[ROLE_OPERAND]->column;
        const char *first = arena_printf(writer->arena, "gl_WorkGroupID.x * %uu",
                                         program->group_trials * program->geometry.lanes);
        template_set(names, "load", spell_load(writer, column, "at"));
        template_set(names, "uniform0", spell_load(writer, column, first));
        template_set(names, "uniform1",
                     spell_load(writer, column, arena_printf(writer->arena, "%s + 1u", first)));
    } else {
        template_set(names, "constant", spell_constant(writer, placed));
    }
    if (inputs[ROLE_OTHER])
        template_set(names, "y", input_variable(writer, inputs[ROLE_OTHER]));
    if (inputs[ROLE_ARGUMENT])
        template_set(names, "a", input_variable(writer, inputs[ROLE_ARGUMENT]));
}

/* For helpers that do an operation's work themselves. */
static void set_helper_names(Writer *writer, const Step *step, TemplateNames *names)
{
    Combiner combiner = step->operation->combiner;
    Scalar scalar = step->type.scalar;
    template_set(names, "V", spell_type(writer, step->type));
    template_set(names, "all", step->type.width > 1 ? "all" : "");
    template_set_number(writer->arena, names, "lanes", writer->program->geometry.lanes);
    template_set_number(writer->arena, names, "invocations", writer->program->group_invocations);
    if (combiner == COMBINE_NONE)
        return;
    template_set(names, "combine", combiner_info[combiner].glsl);
    template_set(names, "identity",
                 spell_literal(writer, scalar, combiner_identity(combiner, scalar)));
}

void set_step_names(Writer *writer, const PlacedStep *placed, TemplateNames *names)
{
    names->count = 0;
    set_type_names(writer, placed->step, names);
    set_mode_names(writer, placed->step->mode, names);
    set_input_names(writer, placed, names);
    template_set(names, "function", function_name(writer, placed));
    template_set(names, "v", origin_variable(writer, placed));
    template_set(names, "fed", fed_variable(writer, placed));
    set_control_name(writer, names, "control", "control");
    template_set(names, "iteration", spell_iteration(writer));
    if (placed->step->operation->kind == OPERATION_WORKGROUP || placed->lowered)
        set_helper_names(writer, placed->step, names);
    if (step_has_cells(placed->step))
        set_cell_names(writer, placed, names);
}
