#include "shader/whole/module.h"

#include "base/spirv_module.h"
#include "shader/compile/outside_compiler.h"
#include "shader/compile/source_file.h"

Spirv without_recent_modes(Arena *arena, Spirv spirv)
{
    SpirvModule *module = spirv_parse(arena, spirv, &(Error){0});
    if (!module)
        return spirv;
    FOR_EACH_OP (op, module)
        op->dropped = op->code == SpvOpExecutionMode &&
                      spirv_word(op, 2) == SpvExecutionModeMaximallyReconvergesKHR;
    return spirv_assemble(module);
}

bool whole_module_validate(Arena *arena, const WholeModule *module, Spirv edited, Error *error)
{
    return spirv_validate_with(without_recent_modes(arena, edited), module->env, module->layout,
                               error);
}

/* The module's version says which Vulkan it is for, and its layout which feature it needs. */
static bool find_rules(Arena *arena, WholeModule *module, Error *error)
{
    if (!spirv_parse(arena, module->spirv, error))
        return false;
    uint32_t version = spirv_version(module->spirv);
    module->env = version > SPIRV_VERSION(1, 5)   ? TARGET_ENV_VULKAN_1_3
                  : version > SPIRV_VERSION(1, 3) ? TARGET_ENV_VULKAN_1_2
                                                  : TARGET_ENV_VULKAN_1_1;
    for (module->layout = 0; module->layout < LAYOUT_COUNT; module->layout++)
        if (whole_module_validate(arena, module, module->spirv, error))
            return true;
    return false;
}

static bool translate_for(Arena *arena, const ShaderCode *code, TargetEnv env, WholeModule *module,
                          Error *error)
{
    if (code->format != FORMAT_SPIRV_ASSEMBLY
            ? !compile_source_file(arena, code, env, &module->spirv, error)
            : !spirv_assemble_text(arena, code->path, code->bytes, env, &module->spirv, error))
        return false;
    return find_rules(arena, module, error) || error_set(error, "%s: %s", code->path, error->text);
}

/* Text is taken as the oldest SPIR-V that it can be, so that it runs on the most devices. Only
 * assembly may need 1.6, under which the subgroup size may vary without being asked to. */
static bool translate_text(Arena *arena, const ShaderCode *code, WholeModule *module, Error *error)
{
    if (translate_for(arena, code, TARGET_ENV_VULKAN_1_1, module, error))
        return true;
    if (code->format == FORMAT_GLSL)
        return translate_for(arena, code, TARGET_ENV_VULKAN_1_2, module, error);
    return code->format == FORMAT_SPIRV_ASSEMBLY &&
           (translate_for(arena, code, TARGET_ENV_VULKAN_1_2, module, &(Error){0}) ||
            translate_for(arena, code, TARGET_ENV_VULKAN_1_3, module, &(Error){0}));
}

static Outcome translate(Arena *arena, const ShaderCode *code, HlslCompiler compiler,
                         WholeModule *module, Error *error)
{
    Outcome outcome = OUTCOME_DONE;
    if (code->format == FORMAT_SPIRV) {
        size_t count = code->length / sizeof(uint32_t);
        module->spirv = (Spirv){arena_copy(arena, code->bytes, count, sizeof(uint32_t)), count};
        if (code->length % sizeof(uint32_t))
            module->spirv.count = 0;
    } else if (code->format == FORMAT_HLSL && compiler.command) {
        const char *source =
            arena_printf(arena, "%s#line 1\n%s", spell_defines(arena, code), code->bytes);
        outcome = outside_compile(arena, compiler.command, compiler.seconds, source, &module->spirv,
                                  error);
    } else {
        return translate_text(arena, code, module, error) ? OUTCOME_DONE : OUTCOME_REJECTED;
    }
    if (outcome == OUTCOME_DONE && !find_rules(arena, module, error))
        outcome = OUTCOME_REJECTED;
    if (outcome != OUTCOME_DONE)
        error_set(error, "%s: %s", code->path, error->text);
    return outcome;
}

static FeatureSet modes_asked_for(const Setting *setting, const SpirvModule *module)
{
    FeatureSet modes = setting->reconvergence == RECONVERGE_SUBGROUP  ? NEEDS(UNIFORM_CONTROL_FLOW)
                       : setting->reconvergence == RECONVERGE_MAXIMAL ? NEEDS(MAXIMAL_RECONVERGENCE)
                                                                      : 0;
    ValueType type;
    FOR_EACH_OP (op, module)
        if (setting->floats != FLOATS_RELAXED && op->code == SpvOpTypeFloat &&
            spirv_value_type(module, op->id, &type))
            modes |= scalar_info[type.scalar].preserved_by;
    return modes;
}

static bool finish(Arena *arena, const Setting *setting, WholeModule *module, Error *error)
{
    if (setting->optimized && !spirv_optimize(arena, &module->spirv, module->env, error))
        return false;
    SpirvModule *parsed = spirv_parse(arena, module->spirv, error);
    if (!parsed)
        return false;
    FeatureSet modes = module->added_modes = modes_asked_for(setting, parsed);
    if (!modes && !setting->optimized)
        return true;
    for (; modes; modes &= modes - 1)
        spirv_add_execution_mode(parsed, &feature_info[first_feature(modes)].mode);
    module->spirv = spirv_assemble(parsed);
    return whole_module_validate(arena, module, module->spirv, error);
}

bool whole_module_build(Arena *arena, const Case *subject, HlslCompiler compiler,
                        WholeModule *module, Error *error)
{
    const ShaderCode *code = &subject->shader->code;
    *module = (WholeModule){0};
    module->outcome = translate(arena, code, compiler, module, error);
    if (module->outcome != OUTCOME_DONE)
        return false;
    if (finish(arena, &subject->setting, module, error))
        return true;
    module->outcome = OUTCOME_OWN_FAULT;
    return error_set(error, "%s: %s", code->path, error->text);
}
