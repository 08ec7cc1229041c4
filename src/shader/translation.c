#include "shader/translation.h"

#include "cases/name_set.h"
#include "shader/reflection.h"
#include "shader/template.h"

typedef struct {
    const char *intrinsic;
    const char *names; /* any one of them will do */
    bool typed, one_component;
    Scalar scalar;
} Need;

static const char *intrinsic_name(Arena *arena, const Operation *operation)
{
    const char *code = operation->spelling.code;
    return arena_printf(arena, "%.*s", (int)strcspn(code, "("), code);
}

static Need need_of(Arena *arena, const Operation *operation, const char *add, const char *order)
{
    TemplateNames names = {0};
    template_set(&names, "I", add);
    template_set(&names, "S", order);
    return (Need){intrinsic_name(arena, operation),
                  template_expand(arena, operation->translation, &names)};
}

static Need need_of_step(Arena *arena, const PlacedStep *placed)
{
    const Step *step = placed->step;
    /* Every stand-in reads the lanes in turn. */
    const Operation *operation =
        placed->lowered ? operation_named(step->family, "read-lane-at") : step->operation;
    static const char *const order[] = {
        [KIND_SIGNED] = "S", [KIND_UNSIGNED] = "U", [KIND_FLOAT] = "F", [KIND_BOOL] = "U"};
    Scalar scalar = step->type.scalar;
    ScalarKind kind = scalar_info[scalar].kind;
    Need need = need_of(arena, operation, kind == KIND_FLOAT ? "F" : "I", order[kind]);
    /* A bool may travel as an integer. */
    need.typed = step_has_operand(step) && kind != KIND_BOOL;
    need.scalar = scalar_of(kind == KIND_SIGNED ? KIND_UNSIGNED : kind, scalar_info[scalar].bits);
    /* SPIR-V gives one bool for a whole vector, where HLSL gives one for each component. */
    need.one_component = step->operation->result == RESULT_BOOLS;
    return need;
}

/* A name without a group operation matches any. */
static bool is_named(const GroupUse *use, const char *names)
{
    for (size_t length; *names; names += length + (names[length] == '|')) {
        length = strcspn(names, "|");
        if (strncmp(use->name, names, length) == 0 && strchr(" ", use->name[length]))
            return true;
    }
    return false;
}

static bool is_met(const Reflection *reflection, const Need *need)
{
    for (size_t i = 0; i < reflection->use_count; i++) {
        const GroupUse *use = &reflection->uses[i];
        if (is_named(use, need->names) && (!need->typed || use->operand.scalar == need->scalar) &&
            (!need->one_component || use->operand.width == 1))
            return true;
    }
    return false;
}

static const char *describe(Arena *arena, const Reflection *reflection, const Need *need)
{
    Text text = {0};
    text_printf(&text, "%s needs the SPIR-V %s", need->intrinsic, need->names);
    if (need->typed || need->one_component)
        text_printf(&text, " on %s%s", need->one_component ? "each single " : "",
                    need->typed ? scalar_info[need->scalar].name : "bool");
    text_add(&text, ", but the front end's module has ");
    NameSet listed = {0};
    for (size_t i = 0; i < reflection->use_count; i++) {
        char type[TYPE_NAME_SIZE];
        const GroupUse *use = &reflection->uses[i];
        const char *item = use->operand.width ? arena_printf(arena, "%s on %s", use->name,
                                                             type_name(use->operand, type))
                                              : use->name;
        if (name_set_add(arena, &listed, item))
            text_printf(&text, "%s%s", listed.count == 1 ? "only: " : ", ", item);
    }
    text_add(&text, listed.count ? "" : "no group instruction");
    return text_finish(&text, arena);
}

/* The frame, the flow and the operands call intrinsics too, and a multi-prefix calls a match. */
static bool is_helper(const Program *program, const Shader *shader, const Operation *operation)
{
    bool partitions = operation->data == DATA_FEW_VALUES;
    for (size_t i = 0; partitions && i < program->step_count; i++)
        if (program->steps[i].step->operation->argument == ARGUMENT_KEY &&
            !program->steps[i].lowered)
            return true;
    return dialect_calls(&dialects[LANGUAGE_HLSL], shader->reworded, operation);
}

/* Only their callers know the helpers' types. */
static const char *find_among_helpers(Arena *arena, const Program *program, const Shader *shader,
                                      const Reflection *reflection)
{
    const Family *family = program->steps[0].step->family;
    for (size_t i = 0; i < family->operation_count; i++) {
        const Operation *operation = &family->operations[i];
        if (!is_helper(program, shader, operation))
            continue;
        Need need = need_of(arena, operation, "I", "U");
        Need on_signed = need_of(arena, operation, "I", "S");
        Need on_floats = need_of(arena, operation, "F", "F");
        if (!is_met(reflection, &need) && !is_met(reflection, &on_signed) &&
            !is_met(reflection, &on_floats))
            return describe(arena, reflection, &need);
    }
    return NULL;
}

const char *find_mistranslation(Arena *arena, const Shader *shader)
{
    const Program *program = shader->program;
    Reflection reflection = reflect_module(arena, shader->translated);
    for (size_t i = 0; i < program->step_count; i++) {
        Need need = need_of_step(arena, &program->steps[i]);
        if (!is_met(&reflection, &need))
            return describe(arena, &reflection, &need);
    }
    return find_among_helpers(arena, program, shader, &reflection);
}
