#include "shader/compile/frontend.h"

#include "base/text.h"
#include "shader/versions.h"

#include <glslang/Include/glslang_c_interface.h>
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

static void initialize(void)
{
    /* Never undone: it holds the built-in declarations, which take 150 ms to parse. */
    static bool initialized;
    if (!initialized)
        initialized = glslang_initialize_process();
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

bool compile_glsl(Arena *arena, const char *source, TargetEnv env, Spirv *spirv, Error *error)
{
    char *log;
    GlslangJob job = {source, .vulkan_1_2 = env == TARGET_ENV_VULKAN_1_2};
    return run_glslang_job(arena, &job, spirv, &log) || error_set(error, "glslang: %s", log);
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
