#include "shader/hlsl.h"

#include "shader/compile/outside_compiler.h"
#include "shader/compile/spirv_tools.h"
#include "shader/reflection.h"

static bool choose_env(Spirv spirv, const DeviceCaps *caps, TargetEnv *env, Error *error)
{
    uint32_t version = spirv_version(spirv);
    if (!version)
        return error_set(error, "it is not SPIR-V");
    *env = version > SPIRV_VERSION(1, 3) ? TARGET_ENV_VULKAN_1_2 : TARGET_ENV_VULKAN_1_1;
    if (version > SPIRV_VERSION(1, 5))
        return error_set(error, "after SPIR-V 1.5 the subgroup size may vary unasked");
    bool old_device = caps->api_major == 1 && caps->api_minor < 2;
    return version <= SPIRV_VERSION(1, 3) || !old_device ||
           error_set(error, "SPIR-V after 1.3 needs Vulkan 1.2");
}

static bool fits_pipeline(Arena *arena, Spirv spirv, const DeviceCaps *caps, Error *error)
{
    Reflection reflection = reflect_module(arena, spirv);
    FeatureSet missing = reflection.needs & ~caps->features;
    if (missing)
        return error_set(error, "it needs %s", feature_name(first_feature(missing)));
    /* SPIRV-Tools 2023.1 doesn't check this, and glslang 12 does it for each function. */
    if (reflection.repeats_built_in)
        return error_set(error,
                         "it declares a built-in twice (VUID-StandaloneSpirv-OpEntryPoint-09658)");
    if (reflection.foreign_bindings)
        return error_set(error, "it has a binding that the source doesn't");
    return reflection.has_main || error_set(error, "it is not one compute shader called main");
}

Outcome translate_hlsl(Arena *arena, HlslCompiler compiler, const DeviceCaps *caps,
                       const char *source, Spirv *spirv, TargetEnv *env, Error *error)
{
    Outcome outcome = OUTCOME_DONE;
    if (compiler.command)
        outcome = outside_compile(arena, compiler.command, compiler.seconds, source, spirv, error);
    else if (!compile_hlsl(arena, source, spirv, error))
        outcome = OUTCOME_REJECTED;
    if (outcome == OUTCOME_REJECTED)
        error_set(error, "the HLSL front end rejects it: %s", error->text);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (choose_env(*spirv, caps, env, error) && spirv_validate(*spirv, *env, error) &&
        fits_pipeline(arena, *spirv, caps, error))
        return OUTCOME_DONE;
    error_set(error, "the HLSL front end's output is unusable: %s", error->text);
    return OUTCOME_REJECTED;
}

bool check_hlsl_compiler(HlslCompiler compiler, const DeviceCaps *caps, Error *error)
{
    static const char source[] = "[numthreads(1, 1, 1)]\nvoid main()\n{\n}\n";
    Arena arena = {0};
    Spirv spirv;
    TargetEnv env = TARGET_ENV_VULKAN_1_1;
    Outcome outcome = translate_hlsl(&arena, compiler, caps, source, &spirv, &env, error);
    arena_free(&arena);
    return (outcome != OUTCOME_REJECTED && outcome != OUTCOME_OWN_FAULT) ||
           error_set(error, "--hlsl-compiler fails on an empty shader: %s", error->text);
}
