#include "shader/compile/spirv_tools.h"

#include "shader/compile/optimizer.h"
#include "shader/versions.h"

#include <stdlib.h>

const char *shader_spirv_tools_version(void)
{
    const char *version = spvSoftwareVersionString();
    return version + (version[0] == 'v');
}

static spv_target_env tools_env(TargetEnv env)
{
    return env == TARGET_ENV_VULKAN_1_2 ? SPV_ENV_VULKAN_1_2 : SPV_ENV_VULKAN_1_1;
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
    spv_context context = spvContextCreate(tools_env(env));
    spv_diagnostic diagnostic = NULL;
    spv_result_t result = spvValidateBinary(context, spirv.words, spirv.count, &diagnostic);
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
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_5);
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
