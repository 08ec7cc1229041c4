#include "shader/compile/frontend.h"

#include "base/text.h"
#include "shader/versions.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <glslang/build_info.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUOTE(text) #text
#define DOTTED(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *shader_glslang_version(void)
{
    return DOTTED(GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH);
}

static bool link_shader(Arena *arena, glslang_shader_t *shader, int messages, Spirv *spirv,
                        Error *error)
{
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    bool linked = glslang_program_link(program, messages) ||
                  error_set(error, "glslang: %s", glslang_program_get_info_log(program));
    if (linked) {
        glslang_spv_options_t options = {.disable_optimizer = true};
        glslang_program_SPIRV_generate_with_options(program, GLSLANG_STAGE_COMPUTE, &options);
        spirv->count = glslang_program_SPIRV_get_size(program);
        spirv->words = arena_copy(arena, glslang_program_SPIRV_get_ptr(program), spirv->count,
                                  sizeof *spirv->words);
    }
    glslang_program_delete(program);
    return linked;
}

static void initialize(void)
{
    /* Never undone: it holds the built-in declarations, which take 150 ms to parse. */
    static bool initialized;
    if (!initialized)
        initialized = glslang_initialize_process();
}

bool compile_glsl(Arena *arena, const char *source, TargetEnv env, Spirv *spirv, Error *error)
{
    initialize();
    bool newer = env == TARGET_ENV_VULKAN_1_2;
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_COMPUTE,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = newer ? GLSLANG_TARGET_VULKAN_1_2 : GLSLANG_TARGET_VULKAN_1_1,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = newer ? GLSLANG_TARGET_SPV_1_5 : GLSLANG_TARGET_SPV_1_3,
        .code = source,
        .default_version = 450,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    bool compiled =
        (glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input)) ||
        error_set(error, "glslang: %s", glslang_shader_get_info_log(shader));
    compiled = compiled && link_shader(arena, shader, (int)input.messages, spirv, error);
    glslang_shader_delete(shader);
    return compiled;
}

/* A rejection is a reason to skip. The first error says why, and its line number would only keep
 * equal reasons apart. */
static const char *first_error(char *log)
{
    int place = 0;
    (void)sscanf(log, "ERROR: %*[0-9]:%*[0-9]: %n", &place);
    log[strcspn(log, "\n")] = '\0';
    return trim(log + place);
}

bool run_glslang_job(Arena *arena, const GlslangJob *job, Spirv *spirv, char **log)
{
    initialize();
    char *said = NULL;
    uint32_t *words = run_glslang(job, &spirv->count, &said);
    bool compiled = words != NULL;
    if (compiled)
        spirv->words = arena_copy(arena, words, spirv->count, sizeof *words);
    *log = arena_strdup(arena, said ? said : "out of memory");
    free(words);
    free(said);
    return compiled;
}

bool compile_hlsl(Arena *arena, const char *source, Spirv *spirv, Error *error)
{
    char *log;
    return run_glslang_job(arena, &(GlslangJob){source, .hlsl = true}, spirv, &log) ||
           error_set(error, "glslang: %s", first_error(log));
}

void frontend_warm_up(void)
{
    Arena arena = {0};
    Spirv spirv;
    Error ignored;
    compile_glsl(&arena, "#version 450\nvoid main() {}\n", TARGET_ENV_VULKAN_1_1, &spirv, &ignored);
    arena_free(&arena);
}
