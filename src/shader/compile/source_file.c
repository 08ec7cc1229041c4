#include "shader/compile/source_file.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/spirv_module.h"
#include "base/text.h"
#include "cases/name_set.h"

#include <stdlib.h>
#include <unistd.h>

/* A file that includes itself twice would otherwise never end. */
enum { DEEPEST_INCLUDE = 64, MOST_INCLUDES = 4096 };

typedef struct {
    Arena *arena;
    const ShaderCode *code;
    size_t count, bytes;
} IncludeSearch;

static IncludedFile read_included(Arena *arena, const ShaderCode *code, const char *path)
{
    if (code->built_in)
        return (IncludedFile){embedded_text(path) ? path : NULL, embedded_text(path)};
    Error error;
    if (access(path, F_OK) != 0)
        return (IncludedFile){0};
    const char *text = file_read_text(arena, path, MOST_SHADER_BYTES, &error);
    return text ? (IncludedFile){path, text}
                : (IncludedFile){NULL, arena_strdup(arena, error.text)};
}

IncludedFile find_included_file(Arena *arena, const ShaderCode *code, const char *name,
                                const char *includer)
{
    const char *slash = name[0] == '/' ? NULL : strrchr(includer, '/');
    int folder_length = slash ? (int)(slash + 1 - includer) : 0;
    IncludedFile found =
        read_included(arena, code, arena_printf(arena, "%.*s%s", folder_length, includer, name));
    const Words *folders = &code->include_folders;
    for (size_t i = 0; !found.text && i < folders->count; i++)
        found = read_included(arena, code, arena_printf(arena, "%s/%s", folders->items[i], name));
    return found.text ? found : (IncludedFile){NULL, "there is no such file"};
}

static IncludedFile include_within_limits(void *context, const char *name, const char *includer,
                                          size_t depth)
{
    IncludeSearch *search = context;
    if (depth > DEEPEST_INCLUDE || ++search->count > MOST_INCLUDES ||
        search->bytes > MOST_SHADER_BYTES)
        return (IncludedFile){NULL, "too much is included; does a file include itself?"};
    IncludedFile found = find_included_file(search->arena, search->code, name, includer);
    search->bytes += found.path ? strlen(found.text) : 0;
    return found;
}

const char *spell_defines(Arena *arena, const ShaderCode *code)
{
    Text lines = {0};
    for (size_t i = 0; i < code->defines.count; i++)
        text_printf(&lines, "#define %s\n", code->defines.items[i]);
    return text_finish(&lines, arena);
}

/* glslang adds lines that only count the errors. */
static bool fail_with_log(Arena *arena, const ShaderCode *code, char *log, Error *error)
{
    Text errors = {0};
    for (char *line; (line = strsep(&log, "\n"));) {
        const char *what = after_prefix(trim(line), "ERROR: ");
        if (!what || strstr(what, "compilation error") || strstr(what, "compilation terminated"))
            continue;
        bool names_file = strstr(what, code->path) || strstr(what, ": '");
        text_printf(&errors, "%s%s%s%s", errors.length ? "\n" : "", names_file ? "" : code->path,
                    names_file ? "" : ": ", what);
    }
    if (!errors.length)
        text_printf(&errors, "%s: glslang can't compile it", code->path);
    return error_set(error, "%s", text_finish(&errors, arena));
}

static bool decorates(const SpirvOp *op, SpvDecoration decoration)
{
    return op->code == SpvOpDecorate && spirv_word(op, 2) == decoration;
}

static bool shares_a_descriptor(Arena *arena, Spirv spirv)
{
    const SpirvModule *module = spirv_parse(arena, spirv, &(Error){0});
    if (!module)
        return false;
    uint32_t *sets = ARENA_NEW(arena, uint32_t, module->bound);
    NameSet taken = {0};
    FOR_EACH_OP (op, module)
        if (decorates(op, SpvDecorationDescriptorSet))
            sets[spirv_word(op, 1)] = spirv_word(op, 3);
    FOR_EACH_OP (op, module) {
        if (!decorates(op, SpvDecorationBinding))
            continue;
        const char *name = arena_printf(arena, "%u.%u", sets[spirv_word(op, 1)], spirv_word(op, 3));
        if (!name_set_add(arena, &taken, name))
            return true;
    }
    return false;
}

bool compile_source_file(Arena *arena, const ShaderCode *code, TargetEnv env, Spirv *spirv,
                         Error *error)
{
    bool hlsl = code->format == FORMAT_HLSL;
    IncludeSearch search = {arena, code};
    GlslangJob job = {
        .source = code->bytes,
        .hlsl = hlsl,
        .vulkan_1_2 = env != TARGET_ENV_VULKAN_1_1,
        .entry_point = code->entry_point,
        .path = code->path,
        .preamble = arena_printf(arena, "%s%s",
                                 hlsl ? "" : "#extension GL_GOOGLE_include_directive : enable\n",
                                 spell_defines(arena, code)),
        .include = include_within_limits,
        .context = &search,
    };
    char *log;
    bool compiled = run_glslang_job(arena, &job, spirv, &log);
    if (compiled && hlsl && shares_a_descriptor(arena, *spirv)) {
        search = (IncludeSearch){arena, code};
        job.shift_registers = true;
        compiled = run_glslang_job(arena, &job, spirv, &log);
    }
    return compiled || fail_with_log(arena, code, log, error);
}
