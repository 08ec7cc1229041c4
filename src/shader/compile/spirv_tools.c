#include "shader/compile/spirv_tools.h"

#include "shader/compile/optimizer.h"
#include "shader/versions.h"

#include <stdlib.h>
#include <string.h>

const char *shader_spirv_tools_version(void)
{
    const char *version = spvSoftwareVersionString();
    return version + (version[0] == 'v');
}

static spv_target_env tools_env(TargetEnv env)
{
    static const spv_target_env envs[] = {SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_2,
                                          SPV_ENV_VULKAN_1_3};
    return envs[env];
}

static bool finish(spv_result_t result, const char *tool, spv_context context,
                   spv_diagnostic diagnostic, Error *error)
{
    if (result != SPV_SUCCESS)
        error_set(error, "%s: %s", tool, diagnostic ? diagnostic->error : "failed");
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return result == SPV_SUCCESS;
}

bool spirv_validate(Spirv spirv, TargetEnv env, Error *error)
{
    return spirv_validate_with(spirv, env, LAYOUT_RELAXED, error);
}

bool spirv_validate_with(Spirv spirv, TargetEnv env, BlockLayout layout, Error *error)
{
    spv_context context = spvContextCreate(tools_env(env));
    spv_diagnostic diagnostic = NULL;
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetUniformBufferStandardLayout(options, layout == LAYOUT_STANDARD_UNIFORMS);
    spvValidatorOptionsSetScalarBlockLayout(options, layout == LAYOUT_SCALAR);
    spvValidatorOptionsSetAllowLocalSizeId(options, env == TARGET_ENV_VULKAN_1_3);
    spv_const_binary_t binary = {spirv.words, spirv.count};
    /* Naming the ids takes a quarter of the time, and only a message needs it. */
    spvValidatorOptionsSetFriendlyNames(options, false);
    spv_result_t result = spvValidateWithOptions(context, options, &binary, &diagnostic);
    if (result != SPV_SUCCESS) {
        spvDiagnosticDestroy(diagnostic);
        diagnostic = NULL;
        spvValidatorOptionsSetFriendlyNames(options, true);
        result = spvValidateWithOptions(context, options, &binary, &diagnostic);
    }
    spvValidatorOptionsDestroy(options);
    return finish(result, "spirv-val", context, diagnostic, error);
}

bool spirv_optimize(Arena *arena, Spirv *spirv, TargetEnv env, Error *error)
{
    size_t count = spirv->count;
    uint32_t *words = run_performance_passes(tools_env(env), spirv->words, &count);
    if (!words)
        return error_set(error, "spirv-opt failed");
    *spirv = (Spirv){arena_copy(arena, words, count, sizeof *words), count};
    free(words);
    return true;
}

const char *spirv_disassemble(Arena *arena, Spirv spirv, Error *error)
{
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_diagnostic diagnostic = NULL;
    spv_text text = NULL;
    spv_result_t result =
        spvBinaryToText(context, spirv.words, spirv.count,
                        SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                        &text, &diagnostic);
    const char *copy = text ? arena_strdup(arena, text->str) : NULL;
    spvTextDestroy(text);
    return finish(result, "spirv-dis", context, diagnostic, error) ? copy : NULL;
}

bool spirv_assemble_text(Arena *arena, const char *path, const char *text, TargetEnv env,
                         Spirv *spirv, Error *error)
{
    spv_context context = spvContextCreate(tools_env(env));
    spv_diagnostic diagnostic = NULL;
    spv_binary binary = NULL;
    spv_result_t result = spvTextToBinaryWithOptions(context, text, strlen(text),
                                                     SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS,
                                                     &binary, &diagnostic);
    if (binary)
        *spirv = (Spirv){arena_copy(arena, binary->code, binary->wordCount, sizeof *binary->code),
                         binary->wordCount};
    spvBinaryDestroy(binary);
    const char *place =
        arena_printf(arena, "%s:%zu", path, diagnostic ? diagnostic->position.line + 1 : 1);
    return finish(result, place, context, diagnostic, error);
}
