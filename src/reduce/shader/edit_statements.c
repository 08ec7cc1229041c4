/* Edits of a shader's statements and declarations. */
#include "reduce/shader/edits.h"

#include "base/text.h"

/* Deeper statements are taken as a whole. */
enum { DEEPEST_STATEMENT = 64 };

typedef struct {
    size_t first, end;
} TokenSpan;

typedef struct {
    TokenSpan whole;
    TokenSpan arms[2]; /* its body and its `else`, without their braces; empty if it has none */
} GlslStatement;

typedef struct {
    GlslStatement *items;
    size_t count;
} GlslStatements;

static bool is_directive(GlslTokens tokens, size_t at)
{
    return at < tokens.count && tokens.items[at].text[0] == '#';
}

static GlslStatement parse_statement(GlslTokens tokens, size_t first, unsigned depth);

static size_t parse_arm(GlslTokens tokens, size_t first, unsigned depth, TokenSpan *arm)
{
    GlslStatement inner = parse_statement(tokens, first, depth + 1);
    *arm = glsl_is(tokens, first, "{") ? inner.arms[0] : inner.whole;
    return inner.whole.end;
}

static GlslStatement parse_statement(GlslTokens tokens, size_t first, unsigned depth)
{
    GlslStatement statement = {{first, MIN(first + 1, tokens.count)}};
    size_t *end = &statement.whole.end;
    if (glsl_is(tokens, first, "{")) {
        *end = glsl_after(tokens, first);
        statement.arms[0] = (TokenSpan){first + 1, MAX(*end - 1, first + 1)};
    } else if (glsl_is_any(tokens, first, "if for while switch") && depth < DEEPEST_STATEMENT) {
        *end = parse_arm(tokens, glsl_after(tokens, first + 1), depth, &statement.arms[0]);
        if (glsl_is(tokens, first, "if") && glsl_is(tokens, *end, "else"))
            *end = parse_arm(tokens, *end + 1, depth, &statement.arms[1]);
    } else if (!is_directive(tokens, first)) {
        const char *last = glsl_is_any(tokens, first, "case default") ? ":" : ";";
        size_t at = first;
        for (; at < tokens.count && !glsl_is(tokens, at, last); at = glsl_after(tokens, at)) {
            if (!glsl_is(tokens, at, "{") || !glsl_is_any(tokens, at - 1, ") do"))
                continue;
            *end = parse_arm(tokens, at, depth, &statement.arms[0]);
            if (!glsl_is(tokens, first, "do"))
                return statement;
        }
        *end = MIN(at + 1, tokens.count);
    }
    return statement;
}

/* From the last to the first, since a declaration can go only after its uses; and each before those
 * within it. */
static void list_statements(Arena *arena, GlslTokens tokens, TokenSpan span, unsigned depth,
                            GlslStatements *all)
{
    GlslStatements own = {0};
    tokens.count = span.end;
    for (size_t at = span.first; at < span.end; at = own.items[own.count - 1].whole.end)
        *ARENA_PUSH(arena, own.items, own.count) = parse_statement(tokens, at, 0);
    for (size_t i = own.count; i-- > 0;) {
        *ARENA_PUSH(arena, all->items, all->count) = own.items[i];
        for (size_t arm = 2; depth < DEEPEST_STATEMENT && arm-- > 0;)
            list_statements(arena, tokens, own.items[i].arms[arm], depth + 1, all);
    }
}

static const GlslStatement *numbered_statement(Arena *arena, GlslTokens tokens, unsigned number)
{
    GlslStatements all = {0};
    list_statements(arena, tokens, (TokenSpan){0, tokens.count}, 0, &all);
    return number < all.count ? &all.items[number] : NULL;
}

EditOutcome drop_code(Editor *editor, unsigned number)
{
    GlslTokens tokens = editor_tokens(editor);
    const GlslStatement *statement = numbered_statement(editor->arena, tokens, number);
    if (!statement)
        return EDIT_EXHAUSTED;
    TokenSpan span = statement->whole;
    if (starts_with(tokens.items[span.first].text, "#version") ||
        glsl_is(tokens, span.first + 1, "main"))
        return EDIT_IDLE;
    /* An emptied conditional goes with its #endif, and an emptied arm with its `else`. */
    span.end += starts_with(tokens.items[span.first].text, "#if") && is_directive(tokens, span.end);
    span.first -= glsl_is(tokens, span.first - 1, "else");
    return editor_set_tokens(
        editor, glsl_splice(editor->arena, tokens, span.first, span.end, (GlslTokens){0}));
}

/* A `for` leaves its counter behind. */
EditOutcome unwrap_code(Editor *editor, unsigned number)
{
    Arena *arena = editor->arena;
    GlslTokens tokens = editor_tokens(editor);
    const GlslStatement *statement = numbered_statement(arena, tokens, number / 2);
    if (!statement)
        return EDIT_EXHAUSTED;
    TokenSpan whole = statement->whole, arm = statement->arms[number % 2];
    if (arm.first == arm.end || !glsl_is_any(tokens, whole.first, "{ if for while do switch"))
        return EDIT_IDLE;
    GlslTokens body = glsl_slice(tokens, arm.first, arm.end);
    if (glsl_is(tokens, whole.first, "for") && whole.first + 2 < arm.first) {
        TokenSpan start = parse_statement(tokens, whole.first + 2, 0).whole;
        body = glsl_splice(arena, body, 0, 0, glsl_slice(tokens, start.first, start.end));
    }
    if (glsl_is(tokens, whole.first, "switch") && glsl_is_any(body, 0, "case default"))
        body = glsl_slice(body, parse_statement(body, 0, 0).whole.end, body.count);
    return editor_set_tokens(editor, glsl_splice(arena, tokens, whole.first, whole.end, body));
}

static size_t next_mention(GlslTokens tokens, size_t from, const char *name)
{
    while (from < tokens.count && (!glsl_is(tokens, from, name) || glsl_is(tokens, from - 1, ".")))
        from++;
    return from;
}

static GlslTokens renamed(GlslTokens tokens, size_t from, const char *name, const char *other)
{
    for (size_t at = from; (at = next_mention(tokens, at, name)) < tokens.count; at++)
        tokens.items[at].text = other;
    return tokens;
}

/* Puts the value of `[TYPE] name = value;` where the name is next read, or if it is one word,
 * wherever it is. If the next statement assigns to the name, that becomes the declaration. */
EditOutcome inline_variable(Editor *editor, unsigned number)
{
    Arena *arena = editor->arena;
    GlslTokens tokens = editor_tokens(editor);
    const GlslStatement *statement = numbered_statement(arena, tokens, number);
    if (!statement)
        return EDIT_EXHAUSTED;
    TokenSpan span = statement->whole;
    size_t name = span.first + glsl_is_word(tokens, span.first + 1);
    if (!glsl_is_word(tokens, name) || !glsl_is(tokens, name + 1, "=") || name + 3 >= span.end)
        return EDIT_IDLE;
    const char *word = tokens.items[name].text;
    bool assigned = glsl_is(tokens, span.end, word) && glsl_is(tokens, span.end + 1, "=");
    size_t use = next_mention(tokens, span.end + assigned, word);
    GlslTokens value = glsl_slice(tokens, name + 2, span.end - 1);
    value = glsl_splice(arena, glsl_tokenize(arena, "()"), 1, 1, value);
    value.items[1].spaced = false;
    if (!assigned && name + 4 == span.end && use < tokens.count)
        tokens = renamed(tokens, span.end, word, tokens.items[name + 2].text);
    else if (use < (assigned ? parse_statement(tokens, span.end, 0).whole.end : tokens.count))
        tokens = glsl_splice(arena, tokens, use, use + 1, value);
    else if (!assigned)
        return EDIT_IDLE;
    return editor_set_tokens(editor, glsl_splice(arena, tokens, assigned ? name : span.first,
                                                 span.end, (GlslTokens){0}));
}
