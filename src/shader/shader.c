#include "shader/shader.h"

#include "base/spirv_module.h"
#include "shader/compile/spirv_tools.h"
#include "shader/generate/source.h"
#include "shader/lowering.h"
#include "shader/reroll/reroll.h"
#include "shader/whole/module.h"

/* glslang 12 can't state one mode for several float widths, and doesn't know maximal reconvergence,
 * so no mode is written in the source. */
static bool add_mode(Arena *arena, Shader *shader, Feature feature, Error *error)
{
    const ExecutionMode *mode = &feature_info[feature].mode;
    for (size_t i = 0; i < shader->mode_count; i++)
        if (shader->modes[i] == mode)
            return true;
    SpirvModule *module = spirv_parse(arena, shader->spirv, error);
    if (!module)
        return false;
    *ARENA_PUSH(arena, shader->modes, shader->mode_count) = mode;
    spirv_add_execution_mode(module, mode);
    shader->spirv = spirv_assemble(module);
    return true;
}

static Outcome translate(Arena *arena, const Program *program, HlslCompiler compiler,
                         Shader *shader, Error *error)
{
    if (program->steps[0].step->family->language == LANGUAGE_HLSL)
        return translate_hlsl(arena, compiler, program->caps, shader->source, &shader->translated,
                              &shader->env, error);
    /* A broadcast's lane may be other than a constant from SPIR-V 1.5 on. */
    bool newer =
        program->needs & NEEDS(DYNAMIC_BROADCAST) || sizing_is_spirv16(program->setting.sizing);
    shader->env = newer ? TARGET_ENV_VULKAN_1_2 : TARGET_ENV_VULKAN_1_1;
    return compile_glsl(arena, shader->source, shader->env, &shader->translated, error)
               ? OUTCOME_DONE
               : OUTCOME_OWN_FAULT;
}

/* What glslang makes for 1.5 is valid 1.6. Its own 1.6 differs in LocalSizeId, which would need
 * maintenance4 besides. */
static void declare_spirv16(Arena *arena, Shader *shader)
{
    Spirv *spirv = &shader->spirv;
    spirv->words = arena_copy(arena, spirv->words, spirv->count, sizeof *spirv->words);
    spirv->words[SPIRV_VERSION_WORD] = SPIRV_VERSION(1, 6);
    shader->env = TARGET_ENV_VULKAN_1_3;
}

static bool finish_module(Arena *arena, const Program *program, Shader *shader, Error *error)
{
    shader->spirv = shader->translated;
    if (sizing_is_spirv16(program->setting.sizing))
        declare_spirv16(arena, shader);
    if (program->setting.optimized && !spirv_optimize(arena, &shader->spirv, shader->env, error))
        return false;
    for (size_t i = 0; i < program->step_count; i++) {
        FeatureSet preserved_by = scalar_info[program->steps[i].step->type.scalar].preserved_by;
        if (program->steps[i].floats_preserved &&
            !add_mode(arena, shader, first_feature(preserved_by), error))
            return false;
    }
    Reconvergence reconvergence = program->setting.reconvergence;
    if (reconvergence == RECONVERGE_SUBGROUP &&
        !add_mode(arena, shader, FEATURE_UNIFORM_CONTROL_FLOW, error))
        return false;
    shader->validated = shader->spirv;
    shader->validated_mode_count = shader->mode_count;
    if (reconvergence == RECONVERGE_MAXIMAL &&
        !add_mode(arena, shader, FEATURE_MAXIMAL_RECONVERGENCE, error))
        return false;
    return spirv_validate(shader->validated, shader->env, error);
}

static bool build_source(Arena *arena, const Program *program, ShaderSource source,
                         HlslCompiler compiler, Shader *shader, Error *error)
{
    *shader = (Shader){source.text, source.reworded, program};
    shader->outcome = translate(arena, program, compiler, shader, error);
    if (shader->outcome == OUTCOME_DONE && !finish_module(arena, program, shader, error))
        shader->outcome = OUTCOME_OWN_FAULT;
    return shader->outcome == OUTCOME_DONE;
}

bool build_shader(Arena *arena, const Program *program, HlslCompiler compiler, Shader *shader,
                  Error *error)
{
    if (build_source(arena, program, program_source(arena, program), compiler, shader, error))
        return true;
    Lowering possible = possible_lowerings(program);
    for (Lowering tried = 1; tried <= LOWER_ALL && shader->outcome == OUTCOME_REJECTED; tried++) {
        if (tried & ~possible)
            continue;
        const Program *lowered = program_lowered(arena, program, tried);
        build_source(arena, lowered, program_source(arena, lowered), compiler, shader, error);
    }
    return shader->outcome == OUTCOME_DONE;
}

bool build_shader_from(Arena *arena, const Program *program, const char *source, Shader *shader,
                       Error *error)
{
    return build_source(arena, program, (ShaderSource){source}, (HlslCompiler){0}, shader, error);
}

bool reroll_shader(Arena *arena, Shader *shader, Error *error)
{
    shader->spirv = reroll_accesses(arena, shader->spirv, WITHIN_BLOCK);
    if (!spirv_validate(without_recent_modes(arena, shader->spirv), shader->env, error))
        shader->outcome = OUTCOME_OWN_FAULT;
    return shader->outcome == OUTCOME_DONE;
}
