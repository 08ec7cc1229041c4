#include "cases/yaml/shader_entry.h"

#include "base/embedded.h"
#include "base/text.h"
#include "cases/axes.h"
#include "cases/shader_file.h"

#define ENTRY_KEYS                                                                                 \
    "name shader source includes defines entry groups sizes fill buffers push constants expect "   \
    "floats opt reconverge record size types"
#define BUFFER_KEYS "values range fill file count type"

enum { LONGEST_SHADER_NAME = 100 };

typedef struct {
    Arena *arena;
    const Yaml *map;
    Error *error;
    bool built_in;
} EntryReader;

/* Puts the node's place before the message. */
static bool fail_at(const EntryReader *reader, const Yaml *node)
{
    return yaml_fail(node, reader->error, "%s", reader->error->text);
}

static const char *path_beside(const EntryReader *reader, const char *path)
{
    const char *own = reader->map->path, *slash = strrchr(own, '/');
    return path[0] == '/' || !slash
               ? path
               : arena_printf(reader->arena, "%.*s/%s", (int)(slash - own), own, path);
}

static bool expect_word(const EntryReader *reader, const Yaml *node)
{
    return yaml_expect(node, YAML_WORD, reader->error) &&
           (node->word[0] || yaml_fail(node, reader->error, "a value is missing"));
}

/* Lists within lists, as vectors are written, are flattened. */
static bool add_words(const EntryReader *reader, const Yaml *node, Words *words)
{
    if (node->kind != YAML_LIST) {
        *ARENA_PUSH(reader->arena, words->items, words->count) = node->word;
        return expect_word(reader, node);
    }
    for (size_t i = 0; i < node->count; i++)
        if (!add_words(reader, &node->items[i], words))
            return false;
    return node->count || yaml_fail(node, reader->error, "the list is empty");
}

static bool read_fill(const EntryReader *reader, const Yaml *node, Fill *fill)
{
    return !node || fill_parse(node->word, fill) ||
           yaml_fail(node, reader->error, "`fill` is random, index, zero, patterns or masks");
}

static bool read_source(const EntryReader *reader, ShaderCode *code)
{
    const Yaml *file = yaml_get(reader->map, "shader"), *text = yaml_get(reader->map, "source");
    if (!expect_word(reader, file) || (text && !expect_word(reader, text)))
        return false;
    const char *path = path_beside(reader, file->raw);
    const EmbeddedFile *embedded = reader->built_in ? embedded_file(file->raw) : NULL;
    if (embedded) {
        *code = (ShaderCode){FORMAT_GLSL, embedded->path, embedded->text, embedded->length,
                             .built_in = true};
        return true;
    }
    if (!text)
        return shader_code_read(reader->arena, path, code, reader->error) || fail_at(reader, file);
    *code = (ShaderCode){format_of_path(path), path, text->raw, strlen(text->raw)};
    return (code->format != FORMAT_COUNT && code->format != FORMAT_SPIRV) ||
           yaml_fail(file, reader->error,
                     "with `source`, `shader` is a name that ends in .comp, .hlsl or .spvasm");
}

static bool read_defines(const EntryReader *reader, const Yaml *map, Words *defines)
{
    if (map && !yaml_expect(map, YAML_MAP, reader->error))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        const Yaml *item = &map->items[i];
        if (!yaml_expect(item, YAML_WORD, reader->error))
            return false;
        const char *value = trim(arena_strdup(reader->arena, item->raw));
        const char *line =
            arena_printf(reader->arena, "%s %s", item->raw_key, *value ? value : "1");
        if (strpbrk(line, "\r\n"))
            return yaml_fail(item, reader->error, "a define is one line");
        *ARENA_PUSH(reader->arena, defines->items, defines->count) = line;
    }
    return true;
}

static bool read_code(const EntryReader *reader, ShaderCode *code)
{
    const Yaml *entry = yaml_get(reader->map, "entry");
    if (!read_source(reader, code) || (entry && !expect_word(reader, entry)))
        return false;
    code->entry_point = entry ? entry->raw : NULL;
    size_t count;
    const Yaml *folders = yaml_as_list(yaml_get(reader->map, "includes"), &count);
    for (size_t i = 0; i < count; i++) {
        if (!expect_word(reader, &folders[i]))
            return false;
        *ARENA_PUSH(reader->arena, code->include_folders.items, code->include_folders.count) =
            path_beside(reader, folders[i].raw);
    }
    const Yaml *for_text = yaml_find_any(reader->map, "includes defines");
    if (for_text && code->format >= FORMAT_SPIRV)
        return yaml_fail(for_text, reader->error, "`%s` is for GLSL and HLSL", for_text->key);
    return read_defines(reader, yaml_get(reader->map, "defines"), &code->defines);
}

static const char *read_name(const EntryReader *reader, const ShaderCode *code)
{
    const Yaml *name = yaml_get(reader->map, "name");
    if (!name)
        return shader_case_name(reader->arena, code->path);
    const char *prefix = SHADER_PREFIX;
    if (starts_with(name->word, PINNED_PREFIX))
        prefix = PINNED_PREFIX;
    else if (reader->built_in && starts_with(name->word, KERNEL_PREFIX))
        prefix = KERNEL_PREFIX;
    const char *own = starts_with(name->word, prefix) ? name->word + strlen(prefix) : name->word;
    size_t length = strlen(own);
    const char *whole = arena_printf(reader->arena, "%s%s", prefix, own);
    if (length && length <= LONGEST_SHADER_NAME && !is_shader_path(whole) &&
        strspn(own, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == length)
        return whole;
    yaml_fail(name, reader->error,
              "a name is 1 to %d letters, digits, dashes, underscores and dots, and doesn't end "
              "as a shader file's does",
              LONGEST_SHADER_NAME);
    return NULL;
}

static bool read_setting(const EntryReader *reader, Setting *setting)
{
    static const struct {
        Axis axis;
        const char *choices;
    } axes[] = {{AXIS_FLOATS, "relaxed or preserved"},
                {AXIS_OPT, "off or on"},
                {AXIS_RECONVERGE, "default, subgroup or maximal"},
                {AXIS_RECORD, "ballots or bare"},
                {AXIS_SIZE, "required, default, varying or full; numbers go under `sizes`"}};
    Variant variant = {*setting};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const Yaml *node = yaml_get(reader->map, axis_keys[axes[i].axis]);
        if (node &&
            (!axis_parse(NULL, axes[i].axis, node->word, &variant) ||
             variant.setting.floats == FLOATS_NAN || sizing_is_spirv16(variant.setting.sizing)))
            return yaml_fail(node, reader->error, "`%s` is %s", node->key, axes[i].choices);
    }
    *setting = variant.setting;
    return true;
}

static bool read_dispatch(const EntryReader *reader, ShaderCase *shader)
{
    const Yaml *groups = yaml_get(reader->map, "groups");
    Words words = {0};
    if (groups && !add_words(reader, groups, &words))
        return false;
    if (groups && !groups_parse(words, shader->groups, reader->error))
        return yaml_fail(groups, reader->error, "`groups` %s", reader->error->text);
    size_t count;
    const Yaml *sizes = yaml_as_list(yaml_get(reader->map, "sizes"), &count);
    for (size_t i = 0; i < count; i++) {
        uint64_t size;
        if (!subgroup_size_is_valid(parse_u64(sizes[i].word, &size) ? size : 0, reader->error))
            return fail_at(reader, &sizes[i]);
        shader->sizes |= (unsigned)size;
    }
    return read_fill(reader, yaml_get(reader->map, "fill"), &shader->fill);
}

static bool read_content(const EntryReader *reader, const Yaml *node, ShaderInput *input)
{
    if (same_text(node->key, "values"))
        return add_words(reader, node, &input->values);
    if (same_text(node->key, "fill"))
        return read_fill(reader, node, &input->fill);
    if (same_text(node->key, "file"))
        return expect_word(reader, node) &&
               (shader_input_read(reader->arena, path_beside(reader, node->raw), input,
                                  reader->error) ||
                fail_at(reader, node));
    Words ends = {0};
    if (!add_words(reader, node, &ends) || ends.count != 2)
        return yaml_fail(node, reader->error,
                         "`range` is the least and the greatest value, as in [0, 99]");
    input->least = ends.items[0];
    input->most = ends.items[1];
    return true;
}

static bool read_input_map(const EntryReader *reader, const Yaml *map, ShaderInput *input)
{
    const Yaml *count = yaml_get(map, "count"), *type = yaml_get(map, "type");
    const Yaml *content = yaml_find_any(map, "values range fill file");
    if (map->count > (size_t)(count != NULL) + (type != NULL) + 1)
        return yaml_fail(map, reader->error, "give one of `values`, `range`, `fill` and `file`");
    if (count && (!parse_u64(count->word, &input->count) || !input->count ||
                  input->count > MOST_BUFFER_BYTES))
        return yaml_fail(count, reader->error, "`count` is a number from 1 to %d",
                         MOST_BUFFER_BYTES);
    if (count && yaml_get(map, "file"))
        return yaml_fail(count, reader->error, "a buffer from a file has the file's size");
    ValueType parsed = {0};
    if (type && (!type_parse(type->word, &parsed) || parsed.width != 1))
        return yaml_fail(type, reader->error, "`type` is a scalar type, such as u8 or f32");
    input->retyped = type != NULL;
    input->scalar = parsed.scalar;
    return !content || read_content(reader, content, input);
}

/* `keys` are those that an input may have when it is a map. */
static bool read_inputs(const EntryReader *reader, const char *key, const char *keys,
                        ShaderInputList *list)
{
    const Yaml *map = yaml_get(reader->map, key);
    if (map && !yaml_expect(map, YAML_MAP, reader->error))
        return false;
    for (size_t i = 0; map && i < map->count; i++) {
        const Yaml *item = &map->items[i];
        ShaderInput *input = ARENA_PUSH(reader->arena, list->items, list->count);
        *input = (ShaderInput){arena_printf(reader->arena, "%s:%u", item->path, item->line),
                               item->raw_key};
        bool read = item->kind == YAML_MAP && keys ? yaml_expect_keys(item, keys, reader->error) &&
                                                         read_input_map(reader, item, input)
                                                   : add_words(reader, item, &input->values);
        if (!read)
            return false;
    }
    return true;
}

static bool add_typed(const EntryReader *reader, const Case *plain, const Yaml *node,
                      CaseList *cases)
{
    Arena *arena = reader->arena;
    ValueType type;
    if (!type_parse(node->word, &type) || type.width != 1)
        return yaml_fail(node, reader->error, "`types` are scalar types, such as u8 or f32");
    if (plain->shader->code.format != FORMAT_GLSL)
        return yaml_fail(node, reader->error, "`types` is for GLSL");
    ShaderCase *shader = arena_copy(arena, plain->shader, 1, sizeof *shader);
    Words given = shader->code.defines, *defines = &shader->code.defines;
    *defines = (Words){0};
    for (size_t i = 0; i <= given.count; i++)
        *ARENA_PUSH(arena, defines->items, defines->count) =
            i < given.count ? given.items[i]
                            : arena_printf(arena, "T %s", scalar_info[type.scalar].glsl);
    Case *typed = arena_copy(arena, plain, 1, sizeof *typed);
    typed->name = arena_printf(arena, "%s.%s", plain->name, node->word);
    typed->shader = shader;
    *ARENA_PUSH(arena, cases->items, cases->count) = typed;
    return true;
}

bool shader_entry_read(Arena *arena, const Yaml *map, bool built_in, CaseList *cases, Error *error)
{
    const EntryReader reader = {arena, map, error, built_in};
    ShaderCode code;
    const char *name = NULL;
    if (!yaml_expect_keys(map, ENTRY_KEYS, error) || !read_code(&reader, &code) ||
        !(name = read_name(&reader, &code)))
        return false;
    ShaderCase *shader;
    Case *made = shader_case_new(arena, name, code, &shader);
    bool read = read_setting(&reader, &made->setting) && read_dispatch(&reader, shader) &&
                read_inputs(&reader, "buffers", BUFFER_KEYS, &shader->buffers) &&
                read_inputs(&reader, "push", "values range fill file type", &shader->push) &&
                read_inputs(&reader, "constants", NULL, &shader->constants) &&
                read_inputs(&reader, "expect", "values file count type", &shader->expected);
    size_t type_count;
    const Yaml *types = yaml_as_list(yaml_get(map, "types"), &type_count);
    for (size_t i = 0; read && i < type_count; i++)
        read = add_typed(&reader, made, &types[i], cases);
    if (read && !type_count)
        *ARENA_PUSH(arena, cases->items, cases->count) = made;
    return read;
}
