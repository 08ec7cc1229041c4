/* Edits that put a part of an expression, or a constant, in the place of the whole. */
#include "reduce/shader/edits.h"

#include <ctype.h>

#define BINARY_OPERATORS "+ - * / % << >> & | ^ && || ^^ < > <= >= == !="
#define ASSIGNMENTS "+= -= *= /= %= <<= >>= &= |= ^="
#define OPENINGS "= ( [ , ? : return " ASSIGNMENTS
#define CLOSINGS "; ) ] , :"

/* The tries at each token. */
enum {
    KEEP_RIGHT,
    DROP_PAIR,
    KEEP_LEFT,
    MAKE_CONSTANT,
    FIRST_ARGUMENT,
    TRIES_AT_A_TOKEN = FIRST_ARGUMENT + 3
};

typedef struct {
    Editor *editor;
    GlslTokens tokens;
    size_t first, end; /* of an operand: a name, number, call or bracket, with what clings to it */
} OperandSite;

static bool is_number(GlslTokens tokens, size_t at)
{
    return at < tokens.count && isdigit((unsigned char)tokens.items[at].text[0]);
}

/* `first` if no operand starts there. */
static size_t operand_end(GlslTokens tokens, size_t first)
{
    size_t at = first;
    while (glsl_is_any(tokens, at, "- ~ !"))
        at++;
    if (!glsl_is_word(tokens, at) && !is_number(tokens, at) && !glsl_is(tokens, at, "("))
        return first;
    for (at = glsl_after(tokens, at); glsl_is_any(tokens, at, "( [ .");)
        at = glsl_after(tokens, at + glsl_is(tokens, at, "."));
    return at;
}

static EditOutcome replace(const OperandSite *site, size_t first, size_t end, GlslTokens middle)
{
    return editor_set_tokens(site->editor,
                             glsl_splice(site->editor->arena, site->tokens, first, end, middle));
}

/* Of a call, or the only one of a bracket. What follows it, such as `.x`, stays. */
static EditOutcome keep_argument(const OperandSite *site, unsigned index)
{
    GlslTokens tokens = site->tokens;
    size_t open = site->first + glsl_is_word(tokens, site->first);
    if (glsl_is_any(tokens, site->first, "- ~ !") && index == 0)
        return replace(site, site->first, site->first + 1, (GlslTokens){0});
    if (!glsl_is(tokens, open, "("))
        return EDIT_IDLE;
    size_t after = glsl_after(tokens, open), first = open + 1, end = first;
    for (; end + 1 < after && (index || !glsl_is(tokens, end, ",")); end = glsl_after(tokens, end))
        if (glsl_is(tokens, end, ",")) {
            index--;
            first = end + 1;
        }
    if (index || first >= end)
        return EDIT_IDLE;
    bool stands_alone =
        operand_end(tokens, first) == end ||
        (glsl_is_any(tokens, site->first - 1, OPENINGS) && glsl_is_any(tokens, after, CLOSINGS));
    GlslTokens argument = glsl_slice(tokens, first, end);
    if (stands_alone)
        return replace(site, site->first, after, argument);
    if (open == site->first)
        return EDIT_IDLE;
    Arena *arena = site->editor->arena;
    argument = glsl_splice(arena, glsl_tokenize(arena, "()"), 1, 1, argument);
    argument.items[1].spaced = false;
    return replace(site, site->first, after, argument);
}

/* Takes `a % b +` out of `a % b + c`, where neither `a` nor `b` could go alone. */
static EditOutcome drop_pair(const OperandSite *site)
{
    size_t end = operand_end(site->tokens, site->end + 1);
    if (!glsl_is_any(site->tokens, site->end, BINARY_OPERATORS) ||
        !glsl_is_any(site->tokens, end, BINARY_OPERATORS))
        return EDIT_IDLE;
    return replace(site, site->first, end + 1, (GlslTokens){0});
}

static EditOutcome try_at(const OperandSite *site, unsigned try)
{
    GlslTokens tokens = site->tokens;
    size_t before = site->first - 1;
    switch (try) {
    case KEEP_RIGHT:
        if (!glsl_is_any(tokens, site->end, BINARY_OPERATORS))
            return EDIT_IDLE;
        return replace(site, site->first, site->end + 1, (GlslTokens){0});
    case DROP_PAIR:
        return drop_pair(site);
    case KEEP_LEFT:
        if (glsl_is_any(tokens, before, ASSIGNMENTS))
            return replace(site, before, site->first, glsl_tokenize(site->editor->arena, "="));
        if (!glsl_is_any(tokens, before, BINARY_OPERATORS))
            return EDIT_IDLE;
        return replace(site, before, site->end, (GlslTokens){0});
    case MAKE_CONSTANT:
        if (is_number(tokens, site->first) || glsl_is(tokens, before, "["))
            return EDIT_IDLE;
        return replace(site, site->first, site->end, glsl_tokenize(site->editor->arena, "1u"));
    default:
        return keep_argument(site, try - FIRST_ARGUMENT);
    }
}

EditOutcome simplify_expression(Editor *editor, unsigned number)
{
    GlslTokens tokens = editor_tokens(editor);
    size_t wanted = number / TRIES_AT_A_TOKEN;
    for (size_t at = 1; at < tokens.count; at++) {
        if (glsl_is_any(tokens, at, "layout spirv_instruction"))
            at = glsl_after(tokens, at + 1);
        size_t end = operand_end(tokens, at);
        bool starts = glsl_is_any(tokens, at - 1, OPENINGS " ~ ! " BINARY_OPERATORS);
        if (starts && end > at && !glsl_is_word(tokens, end) && wanted-- == 0)
            return try_at(&(OperandSite){editor, tokens, at, end}, number % TRIES_AT_A_TOKEN);
    }
    return EDIT_EXHAUSTED;
}
