#include "cases/shader_file.h"

#include "base/file.h"
#include "base/lanes.h"
#include "base/text.h"

Case *shader_case_new(Arena *arena, const char *name, ShaderCode code, ShaderCase **shader)
{
    *shader = ARENA_NEW(arena, ShaderCase, 1);
    **shader = (ShaderCase){code, .groups = {1, 1, 1}};
    Case *made = ARENA_NEW(arena, Case, 1);
    *made = (Case){name, .setting.floats = FLOATS_RELAXED, .shader = *shader};
    return made;
}

bool shader_code_read(Arena *arena, const char *path, ShaderCode *code, Error *error)
{
    *code = (ShaderCode){format_of_path(path), path};
    if (code->format == FORMAT_COUNT)
        return error_set(error, "%s: a shader's name ends in .comp, .glsl, .hlsl, .spv or .spvasm",
                         path);
    if (code->format == FORMAT_SPIRV)
        code->bytes = file_read(arena, path, MOST_SHADER_BYTES, &code->length, error);
    else if ((code->bytes = file_read_text(arena, path, MOST_SHADER_BYTES, error)))
        code->length = strlen(code->bytes);
    return code->bytes != NULL;
}

bool shader_input_read(Arena *arena, const char *path, ShaderInput *input, Error *error)
{
    input->bytes = file_read(arena, path, MOST_BUFFER_BYTES, &input->length, error);
    return input->bytes && (input->length || error_set(error, "%s: the file is empty", path));
}

bool groups_parse(Words words, unsigned groups[3], Error *error)
{
    bool fine = words.count >= 1 && words.count <= 3;
    for (size_t axis = 0; fine && axis < 3; axis++) {
        uint64_t count = 1;
        fine = (axis >= words.count || parse_u64(words.items[axis], &count)) && count >= 1 &&
               count <= MOST_GROUPS;
        groups[axis] = (unsigned)count;
    }
    return fine || error_set(error, "takes one to three numbers from 1 to %d", MOST_GROUPS);
}

bool subgroup_size_is_valid(uint64_t size, Error *error)
{
    return (size >= 1 && size <= MAX_LANES && (size & (size - 1)) == 0) ||
           error_set(error, "a subgroup size is a power of two from 1 to %d", MAX_LANES);
}

static bool apply_groups(Arena *arena, const char *text, ShaderCase *shader, Error *error)
{
    Words words = {0};
    for (char *rest = arena_strdup(arena, text); rest;)
        *ARENA_PUSH(arena, words.items, words.count) = trim(strsep(&rest, ","));
    return groups_parse(words, shader->groups, error) ||
           error_set(error, "--groups %s, as in 4,2; not '%s'", error->text, text);
}

static bool add_buffer(Arena *arena, const char *text, ShaderInputList *buffers, Error *error)
{
    char *path = arena_strdup(arena, text);
    ShaderInput *input = ARENA_PUSH(arena, buffers->items, buffers->count);
    *input = (ShaderInput){arena_printf(arena, "--buffer %s", text), trim(strsep(&path, "="))};
    if (!path || !*path || !*input->name)
        return error_set(error, "--buffer takes BINDING=FILE, as in 0=input.bin; not '%s'", text);
    return shader_input_read(arena, path, input, error);
}

static bool apply_flags(Arena *arena, const ShaderFlags *flags, ShaderCase *shader, Error *error)
{
    ShaderInputList earlier = shader->buffers;
    shader->buffers = (ShaderInputList){0};
    for (size_t i = 0; i < earlier.count; i++)
        *ARENA_PUSH(arena, shader->buffers.items, shader->buffers.count) = earlier.items[i];
    for (size_t i = 0; i < flags->buffers.count; i++)
        if (!add_buffer(arena, flags->buffers.items[i], &shader->buffers, error))
            return false;
    if (flags->fill && !fill_parse(flags->fill, &shader->fill))
        return error_set(error, "--fill takes random|index|zero|patterns|masks, not '%s'",
                         flags->fill);
    if (flags->size && !subgroup_size_is_valid(flags->size, error))
        return error_set(error, "--size: %s", error->text);
    if (flags->size)
        shader->sizes = (unsigned)flags->size;
    shader->dump_folder = flags->dump_folder;
    return !flags->groups || apply_groups(arena, flags->groups, shader, error);
}

bool apply_shader_flags(Arena *arena, const ShaderFlags *flags, CaseList cases, Error *error)
{
    if (!flags->groups && !flags->fill && !flags->buffers.count && !flags->size &&
        !flags->dump_folder)
        return true;
    size_t changed = 0;
    for (size_t i = 0; i < cases.count; i++) {
        if (!case_is_users_shader(cases.items[i]))
            continue;
        if (changed++ && flags->dump_folder)
            return error_set(error, "--dump takes one shader, and several are selected");
        Case *copy = arena_copy(arena, cases.items[i], 1, sizeof *copy);
        ShaderCase *shader = arena_copy(arena, copy->shader, 1, sizeof *shader);
        copy->shader = shader;
        cases.items[i] = copy;
        if (!apply_flags(arena, flags, shader, error))
            return false;
    }
    return changed || error_set(error, "--groups, --fill, --buffer, --size and --dump are for a "
                                       "shader file, and none is selected");
}
