#include "cases/context/writer.h"

#include <ctype.h>
#include <string.h>

#include "cases/context/words.h"
#include "cases/shader_file.h"

/* What the words of a row stand for. */
typedef struct {
    Scalar scalar;
    const ContextUse *use;
    const char *x, *a;    /* NULL for the variables of those names */
    const char *declared; /* the name whose declaration this is */
} RowScope;

static void expand(ContextWriter *writer, Text *out, const RowScope *scope, GlslTokens code);

static const char *expanded(ContextWriter *writer, const RowScope *scope, GlslTokens code)
{
    Text text = {0};
    expand(writer, &text, scope, code);
    return trim(text_finish(&text, writer->arena));
}

Scalar context_stored(const ContextUse *use)
{
    Scalar result = context_result(use);
    return result == SCALAR_BOOL ? SCALAR_U32 : result;
}

static const ContextRow *row_named(const ContextRows *rows, const char *name, size_t length,
                                   Scalar scalar)
{
    for (const ContextRow *row = rows->items; row < rows->items + rows->count; row++)
        if (strncmp(row->name, name, length) == 0 && !row->name[length] &&
            row->kind.scalars & SCALAR_BIT(scalar))
            return row;
    return NULL;
}

/* The length of the word without a suffix such as _i16, whose type then replaces `*scalar`. */
static size_t stem_length(const char *word, Scalar *scalar)
{
    const char *suffix = strrchr(word, '_');
    for (Scalar each = 0; suffix && each < SCALAR_COUNT; each++)
        if (same_text(suffix + 1, scalar_info[each].name)) {
            *scalar = each;
            return (size_t)(suffix - word);
        }
    return strlen(word);
}

/* What a name of names.yaml comes to, once all that it needs is declared. NULL for other words. */
static const char *table_name(ContextWriter *writer, Scalar scalar, const char *word)
{
    const ContextTable *table = context_table();
    size_t length = stem_length(word, &scalar);
    const ContextRow *alias = row_named(&table->aliases, word, length, scalar);
    if (alias)
        return expanded(writer, &(RowScope){scalar}, alias->code);
    const ContextRow *local = row_named(&table->locals, word, length, scalar);
    const ContextRow *row = local ? local : row_named(&table->globals, word, length, scalar);
    if (!row)
        return NULL;
    const char *name = row->kind.tags & TAG_ONCE ? row->name
                                                 : arena_printf(writer->arena, "%s_%s", row->name,
                                                                scalar_info[scalar].name);
    if (name_set_add(writer->arena, &writer->declared, name)) {
        const char *line = expanded(writer, &(RowScope){scalar, .declared = name}, row->code);
        text_printf(local ? &writer->locals : &writer->globals, "%s\n", line);
    }
    return name;
}

static const char *type_word(ContextWriter *writer, const RowScope *scope, const char *word)
{
    const ScalarInfo *info = &scalar_info[scope->scalar];
    if (same_text(word, "T"))
        return info->glsl;
    if (word[0] == 'T' && isdigit((unsigned char)word[1]))
        return arena_printf(writer->arena, "%s%s", info->glsl_vector, word + 1);
    if (same_text(word, "BITS"))
        return arena_printf(writer->arena, "%uu", info->bits);
    if (scope->use && same_text(word, "V"))
        return scalar_info[context_stored(scope->use)].glsl;
    if (scope->use && same_text(word, "R"))
        return scope->use->operation->result == RESULT_BALLOT
                   ? "uvec4"
                   : scalar_info[context_result(scope->use)].glsl;
    return NULL;
}

static const char *layout_word(ContextWriter *writer, const RowScope *scope, const char *word)
{
    Arena *arena = writer->arena;
    if (same_text(word, "OFFSET"))
        return writer->part ? arena_printf(arena, "%uu +", writer->part * PATTERN_PERIOD) : "";
    if (scope->declared && same_text(word, "BLOCK"))
        return arena_printf(arena, "%c%s", toupper((unsigned char)scope->declared[0]),
                            scope->declared + 1);
    if (!same_text(word, "BINDING"))
        return NULL;
    *ARENA_PUSH(arena, writer->buffers.items, writer->buffers.count) = scope->declared;
    return arena_printf(arena, "%zu", writer->buffers.count - 1);
}

static const char *meaning(ContextWriter *writer, const RowScope *scope, const char *word)
{
    const char *own = after_prefix(word, "own_"), *found = NULL;
    if (own)
        return arena_printf(writer->arena, "%s%u", own, writer->serial);
    if (same_text(word, "x") || same_text(word, "a"))
        found = word[0] == 'x' ? scope->x : scope->a;
    else if (islower((unsigned char)word[0]))
        found = table_name(writer, scope->scalar, word);
    else if (!(found = type_word(writer, scope, word)))
        found = layout_word(writer, scope, word);
    return found ? found : word;
}

/* `arguments` are what is between the brackets of OP(x) or OP(x, a). */
static void expand_operation(ContextWriter *writer, Text *out, const RowScope *scope,
                             GlslTokens arguments)
{
    const ContextUse *use = scope->use;
    size_t comma = 0;
    while (comma < arguments.count && !glsl_is(arguments, comma, ","))
        comma = glsl_after(arguments, comma);
    GlslTokens argument = comma < arguments.count
                              ? glsl_slice(arguments, comma + 1, arguments.count)
                              : use->operation->argument;
    RowScope inner = {use->scalar, use, expanded(writer, scope, glsl_slice(arguments, 0, comma))};
    inner.a = expanded(writer, scope, argument);
    writer->needs |= use->operation->needs;
    text_add(out, expanded(writer, &inner, use->operation->code));
}

static void expand(ContextWriter *writer, Text *out, const RowScope *scope, GlslTokens code)
{
    for (size_t at = 0; at < code.count; at++) {
        const char *text = code.items[at].text;
        if (code.items[at].spaced && !ends_with(text_string(out), "["))
            text_add(out, " ");
        if (scope->use && glsl_is(code, at, "OP")) {
            size_t end = glsl_after(code, at + 1) - 1;
            expand_operation(writer, out, scope, glsl_slice(code, at + 2, end));
            at = end;
            continue;
        }
        if (glsl_is_word(code, at) && !glsl_is(code, at - 1, ".")) {
            text = meaning(writer, scope, text);
            writer->needs |= word_needs(text);
            writer->intrinsics |= same_text(text, "spirv_instruction");
        }
        text_add(out, text);
    }
}

static void write_in(ContextWriter *writer, const RowScope *scope, GlslTokens code)
{
    text_add(&writer->body, " ");
    expand(writer, &writer->body, scope, code);
}

static void write_text_in(ContextWriter *writer, const RowScope *scope, const char *code)
{
    write_in(writer, scope, glsl_tokenize(writer->arena, code));
}

void write_tokens(ContextWriter *writer, Scalar scalar, GlslTokens code)
{
    write_in(writer, &(RowScope){scalar}, code);
}

void write_code(ContextWriter *writer, Scalar scalar, const char *code)
{
    write_text_in(writer, &(RowScope){scalar}, code);
}

/* Writes the row's statements, and then `start`, its last expression and `end`. */
static void write_row(ContextWriter *writer, const RowScope *scope, const ContextRow *row,
                      const char *start, const char *end)
{
    size_t last = 0;
    for (size_t at = 0; at < row->code.count; at = glsl_after(row->code, at))
        last = glsl_is_any(row->code, at, "; {") ? glsl_after(row->code, at) : last;
    writer->serial++;
    if (row->outside.count) {
        const char *outside = expanded(writer, scope, row->outside);
        text_printf(&writer->globals, "%s\n", outside);
    }

    write_in(writer, scope, glsl_slice(row->code, 0, last));
    const char *value = expanded(writer, scope, glsl_slice(row->code, last, row->code.count));
    text_printf(&writer->body, " %s%s%s", start, value, end);
}

/* Its variables must not clash with those of the rows after it. */
static void write_assignment(ContextWriter *writer, const RowScope *scope, const ContextRow *row,
                             const char *start)
{
    bool has_statements = glsl_mentions(row->code, ";");
    text_add(&writer->body, has_statements ? " {" : "");
    write_row(writer, scope, row, start, ";");
    text_add(&writer->body, has_statements ? " }" : "");
}

static void write_result(ContextWriter *writer, const ContextUse *use, const char *store,
                         bool only_defined)
{
    const ContextRow *consumer = use->rows[SIDE_CONSUMER];
    RowScope scope = {use->scalar, use};
    write_text_in(writer, &scope, use->rows[SIDE_LANE] ? "R r = OP(x, a);" : "R r = OP(x);");
    /* An open value must not decide a branch, or spoil what other lanes compute. */
    bool guarded = use->operation->defined.count &&
                   (only_defined || (consumer && consumer->kind.tags & (TAG_FLOW | TAG_SUBGROUP)));
    if (guarded) {
        scope.a = use->rows[SIDE_LANE] ? NULL : expanded(writer, &scope, use->operation->argument);
        const char *condition = expanded(writer, &scope, use->operation->defined);
        text_printf(&writer->body, " if (%s) {", condition);
    }
    scope = (RowScope){context_result(use), use};
    if (consumer && scope.scalar != use->scalar && glsl_mentions(consumer->code, "x"))
        scope.x = table_name(writer, scope.scalar, "y");
    if (consumer)
        write_row(writer, &scope, consumer, store, ");");
    else
        text_printf(&writer->body, " %sr);", store);
    text_add(&writer->body, guarded ? " }" : "");
}

void write_use(ContextWriter *writer, const ContextUse *use, UseFrame frame)
{
    Arena *arena = writer->arena;
    const RowScope scope = {use->scalar, use};
    const char *store = expanded(writer, &(RowScope){context_stored(use)},
                                 glsl_tokenize(arena, arena_printf(arena, "%s T(", frame.store)));
    write_text_in(writer, &scope, arena_printf(arena, "T x = %s;", frame.operand));
    for (ContextSide side = 0; side < SIDE_COUNT; side++)
        if (use->rows[side] && use->rows[side]->kind.tags & TAG_WHOLE) {
            write_row(writer, &scope, use->rows[side], store, ");");
            return;
        }
    if (use->rows[SIDE_LANE]) {
        text_add(&writer->body, " uint a;");
        write_assignment(writer, &scope, use->rows[SIDE_LANE], "a = ");
    }
    if (use->rows[SIDE_PRODUCER])
        write_assignment(writer, &scope, use->rows[SIDE_PRODUCER], "x = ");
    write_result(writer, use, store, frame.only_defined);
}

void writer_discard(ContextWriter *writer)
{
    text_free(&writer->globals);
    text_free(&writer->locals);
    text_free(&writer->body);
}

static void add_inputs(const ContextWriter *writer, ShaderCase *shader)
{
    for (size_t i = 0; i < writer->buffers.count; i++) {
        ShaderInput input = {shader->code.path, writer->buffers.items[i]};
        if (same_text(input.name, "controls"))
            input.fill = FILL_MASKS;
        else if (writer->part && !same_text(input.name, "table") && !starts_with(input.name, "ys"))
            input.count = (uint64_t)(writer->part + 1) * PATTERN_PERIOD;
        if (input.fill || input.count)
            *ARENA_PUSH(writer->arena, shader->buffers.items, shader->buffers.count) = input;
    }
}

Case *finish_shader(ContextWriter *writer, const char *name, Setting setting, ShaderCase **shader)
{
    Arena *arena = writer->arena;
    Text text = {0};
    text_add(&text, "#version 450\n");
    add_extension_lines(&text, writer->needs);
    text_printf(&text, "%slayout(local_size_x = %d) in;\n%svoid main() {\n%s%s}\n",
                writer->intrinsics ? "#extension GL_EXT_spirv_intrinsics : require\n" : "",
                CONTEXT_WORKGROUP, text_string(&writer->globals), text_string(&writer->locals),
                text_string(&writer->body));
    const char *source = glsl_format(arena, glsl_tokenize(arena, text_finish(&text, arena)));
    writer_discard(writer);
    Case *made = shader_case_new(
        arena, name, (ShaderCode){FORMAT_GLSL, "shader.comp", source, strlen(source)}, shader);
    made->setting = setting;
    (*shader)->groups[0] = PATTERN_PERIOD / CONTEXT_WORKGROUP;
    (*shader)->sizes = 2 * MAX_LANES - CONTEXT_LEAST_SIZE;
    (*shader)->fill = FILL_PATTERNS;
    (*shader)->needs = writer->needs;
    add_inputs(writer, *shader);
    return made;
}
