/* What all edits of a shader's code share, and those of what goes with the code. */
#include "reduce/shader/edits.h"

#include <string.h>

#include "base/text.h"
#include "shader/compile/source_file.h"

GlslTokens code_tokens(Arena *arena, const ShaderCode *code)
{
    return glsl_tokenize(arena, code->format == FORMAT_GLSL ? code->bytes : "");
}

GlslTokens editor_tokens(const Editor *editor)
{
    return code_tokens(editor->arena, &editor->draft.shader->code);
}

GlslTokens glsl_splice(Arena *arena, GlslTokens tokens, size_t first, size_t end, GlslTokens middle)
{
    GlslTokens joined = {.count = tokens.count - (end - first) + middle.count};
    joined.items = ARENA_NEW(arena, GlslToken, joined.count);
    for (size_t at = 0, after = first + middle.count; at < joined.count; at++)
        joined.items[at] = at < first   ? tokens.items[at]
                           : at < after ? middle.items[at - first]
                                        : tokens.items[at - after + end];
    if (first < MIN(joined.count, end) && !glsl_is_any(joined, first, "; , ) ]"))
        joined.items[first].spaced = tokens.items[first].spaced;
    return joined;
}

static bool has_token(GlslTokens tokens, const char *text)
{
    for (size_t at = 0; at < tokens.count; at++)
        if (glsl_is(tokens, at, text))
            return true;
    return false;
}

static void drop_orphans(ShaderInputList *inputs, GlslTokens before, GlslTokens after)
{
    size_t kept = 0;
    for (size_t i = 0; i < inputs->count; i++)
        if (!has_token(before, inputs->items[i].name) || has_token(after, inputs->items[i].name))
            inputs->items[kept++] = inputs->items[i];
    inputs->count = kept;
}

EditOutcome editor_set_tokens(Editor *editor, GlslTokens tokens)
{
    ShaderCase *shader = editor->draft.shader;
    drop_orphans(&shader->buffers, editor_tokens(editor), tokens);
    drop_orphans(&shader->constants, editor_tokens(editor), tokens);
    if (shader->code.format == FORMAT_GLSL && !has_token(tokens, "push_constant") &&
        has_token(editor_tokens(editor), "push_constant"))
        shader->push.count = 0;
    shader->code.bytes = glsl_format(editor->arena, tokens);
    shader->code.length = strlen(shader->code.bytes);
    return EDIT_MADE;
}

/* Files that include each other never come to an end. */
enum { TOO_MANY_INCLUDES = 64 };

typedef struct {
    Arena *arena;
    const ShaderCode *code;
    unsigned count; /* of the files that have been spliced in */
} IncludeSplicer;

/* It has no path unless the line includes a file that can be read. */
static IncludedFile included_by(const IncludeSplicer *splicer, const char *line, const char *path)
{
    const char *name = after_prefix(line, "#include \"");
    if (!name)
        return (IncludedFile){0};
    name = arena_printf(splicer->arena, "%.*s", (int)strcspn(name, "\""), name);
    return find_included_file(splicer->arena, splicer->code, name, path);
}

/* The tokens are those of the file at `path`. */
static bool splice_includes(IncludeSplicer *splicer, const char *path, GlslTokens *tokens)
{
    for (size_t at = tokens->count; at-- > 0;) {
        IncludedFile file = included_by(splicer, tokens->items[at].text, path);
        if (!file.path)
            continue;
        GlslTokens inner = glsl_tokenize(splicer->arena, file.text);
        if (++splicer->count == TOO_MANY_INCLUDES || !splice_includes(splicer, file.path, &inner))
            return false;
        *tokens = glsl_splice(splicer->arena, *tokens, at, at + 1, inner);
    }
    return true;
}

/* The defines and the includes go into the code, where other edits can reach them. */
EditOutcome join_sources(Editor *editor, unsigned number)
{
    Arena *arena = editor->arena;
    ShaderCode *code = &editor->draft.shader->code;
    GlslTokens tokens = editor_tokens(editor);
    if (number || !tokens.count || (!has_includes(code) && !code->defines.count) ||
        !splice_includes(&(IncludeSplicer){arena, code}, code->path, &tokens))
        return EDIT_EXHAUSTED;
    for (size_t i = code->defines.count; i-- > 0;) {
        GlslToken line = {arena_printf(arena, "#define %s", code->defines.items[i])};
        tokens = glsl_splice(arena, tokens, 1, 1, (GlslTokens){&line, 1});
    }
    code->built_in = false;
    code->defines.count = 0;
    const char *before = code->bytes;
    editor_set_tokens(editor, tokens);
    /* An #include that the preprocessor skips may name no file, and then stays. */
    return made_if(!same_text(code->bytes, before));
}

EditOutcome plain_shader_setting(Editor *editor, unsigned number)
{
    Setting *setting = &editor->draft.subject->setting, before = *setting;
    switch (number) {
    case 0:
        setting->optimized = false;
        break;
    case 1:
        setting->reconvergence = RECONVERGE_DEFAULT;
        break;
    case 2:
        setting->floats = FLOATS_RELAXED;
        break;
    case 3:
        setting->sizing = SIZING_REQUIRED;
        break;
    default:
        return EDIT_EXHAUSTED;
    }
    return made_if(!setting_equal(setting, &before));
}
