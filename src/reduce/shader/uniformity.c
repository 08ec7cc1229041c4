/* Goes by names alone, and without regard to control flow. */
#include "reduce/shader/uniformity.h"

#include "base/text.h"

#include <string.h>

#define LANE_BUILTINS                                                                              \
    "gl_GlobalInvocationID gl_LocalInvocationID gl_LocalInvocationIndex gl_SubgroupInvocationID"

typedef enum { VARIES_NEVER, VARIES_BY_DISPATCH, VARIES_BY_LANE } Variation;

typedef struct {
    GlslTokens tokens;
    Variation *variation; /* of each token */
} Analysis;

static bool has_several_invocations(GlslTokens tokens)
{
    for (size_t at = 0; at < tokens.count; at++)
        if (starts_with(tokens.items[at].text, "local_size_") && !glsl_is(tokens, at + 2, "1"))
            return true;
    return false;
}

/* Of the expression that starts here, and ends with its statement, argument or bracket. */
static Variation variation_from(const Analysis *analysis, size_t first)
{
    GlslTokens tokens = analysis->tokens;
    size_t end = first;
    while (end < tokens.count && !glsl_is_any(tokens, end, "; , )"))
        end = glsl_after(tokens, end);
    Variation most = VARIES_NEVER;
    for (size_t at = first; at < end; at++)
        most = MAX(most, analysis->variation[at]);
    return most;
}

static bool raise_name(const Analysis *analysis, size_t name, Variation variation)
{
    bool rises = variation > analysis->variation[name];
    for (size_t at = 0; rises && at < analysis->tokens.count; at++)
        if (glsl_is(analysis->tokens, at, analysis->tokens.items[name].text))
            analysis->variation[at] = variation;
    return rises;
}

static bool follow_assignments(const Analysis *analysis)
{
    bool changed = false;
    for (size_t at = 0; at < analysis->tokens.count; at++)
        if (glsl_is_word(analysis->tokens, at) &&
            glsl_is_any(analysis->tokens, at + 1, "= += -= *= &= |= ^="))
            changed |= raise_name(analysis, at, variation_from(analysis, at + 2));
    return changed;
}

/* shaders/ names an instruction that GLSL lacks after its family, with underscores. */
static bool calls_operation(GlslTokens tokens, size_t at)
{
    const char *word = tokens.items[at].text;
    bool named = starts_with(word, "subgroup") || ends_with(word, "AMD") ||
                 ends_with(word, "ARB") || starts_with(word, "amd_") || strstr(word, "rotate");
    return named && glsl_is(tokens, at + 1, "(") && !glsl_is(tokens, at + 2, ")");
}

unsigned uniform_operands(Arena *arena, GlslTokens tokens)
{
    Analysis analysis = {tokens, ARENA_NEW(arena, Variation, tokens.count)};
    Variation of_lanes = has_several_invocations(tokens) ? VARIES_BY_LANE : VARIES_BY_DISPATCH;
    for (size_t at = 0; at < tokens.count; at++)
        analysis.variation[at] = glsl_is_any(tokens, at, LANE_BUILTINS) ? of_lanes
                                 : glsl_is(tokens, at, "[")             ? VARIES_BY_DISPATCH
                                                                        : VARIES_NEVER;
    while (follow_assignments(&analysis))
        continue;
    unsigned sum = 0;
    for (size_t at = 0; at < tokens.count; at++)
        if (calls_operation(tokens, at))
            sum += VARIES_BY_LANE - variation_from(&analysis, at + 2);
    return sum;
}
