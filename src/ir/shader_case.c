#include "ir/shader_case.h"

#include "base/text.h"

#include <ctype.h>
#include <strings.h>

const char *const format_extensions[FORMAT_COUNT] = {"comp", "hlsl", "spv", "spvasm"};
const char *const fill_names[FILL_COUNT] = {"", "random", "index", "zero", "patterns", "masks"};

bool has_includes(const ShaderCode *code)
{
    return code->format < FORMAT_SPIRV && strstr(code->bytes, "#include");
}

SourceFormat format_of_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (!dot)
        return FORMAT_COUNT;
    if (strcasecmp(dot + 1, "glsl") == 0)
        return FORMAT_GLSL;
    SourceFormat format = 0;
    while (format < FORMAT_COUNT && strcasecmp(dot + 1, format_extensions[format]) != 0)
        format++;
    return format;
}

/* A case file may give a case any name, and a glob may end in anything. Neither has a slash. */
bool is_shader_path(const char *argument)
{
    bool may_be_pattern = starts_with(argument, PINNED_PREFIX) || strpbrk(argument, "*?[!");
    return format_of_path(argument) != FORMAT_COUNT && (strchr(argument, '/') || !may_be_pattern);
}

const char *shader_case_name(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    const char *dot = strrchr(file, '.');
    int length = (int)(dot && dot != file ? (size_t)(dot - file) : strlen(file));
    char *name = arena_printf(arena, SHADER_PREFIX "%.*s", length, file);
    /* With a dot left in, the name of scan.comp.spv would be taken for a file's. */
    for (char *c = name + strlen(SHADER_PREFIX); *c; c++)
        *c = isalnum((unsigned char)*c) || *c == '_' ? (char)tolower((unsigned char)*c) : '-';
    return name;
}

bool fill_parse(const char *word, Fill *fill)
{
    for (*fill = FILL_RANDOM; *fill < FILL_COUNT; ++*fill)
        if (strcasecmp(word, fill_names[*fill]) == 0)
            return true;
    return false;
}
