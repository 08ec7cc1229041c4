#include "shader/generate/dialect.h"

#include <ctype.h>

static const Rewording hlsl_words[] = {
    {"gl_SubgroupInvocationID", "lane"},
    {"gl_SubgroupSize", "WaveGetLaneCount()", "lane-count"},
    {"gl_WorkGroupID.x", "group"},
    {"subgroupBallot", "WaveActiveBallot", "ballot"},
    {"subgroupBroadcastFirst", "WaveReadLaneFirst", "read-lane-first"},
    {"subgroupMax", "WaveActiveMax", "max"},
    {"lessThan", "LESS_THAN", NULL, "#define LESS_THAN(a, b) ((a) < (b))\n"},
    /* All components of the condition agree, and HLSL 2021 takes only a scalar there. */
    {"mix", "CHOOSE", NULL, "#define CHOOSE(a, b, second) ((bool)(second) ? (b) : (a))\n"},
    {"floatBitsToUint", "asuint"},
    {"f16vec2", "float16_t2"},
    {"packFloat2x16", "FIRST_HALF", NULL, "#define FIRST_HALF(pair) uint(asuint16((pair).x))\n"},
    {"unpackDouble2x32", "words_of", NULL,
     "uint2 words_of(double x)\n{\n    uint low, high;\n    asuint(x, low, high);\n"
     "    return uint2(low, high);\n}\n"},
    {0},
};

static const char *glsl_type_name(Scalar scalar, bool vector)
{
    return vector ? scalar_info[scalar].glsl_vector : scalar_info[scalar].glsl;
}

static const char *hlsl_type_name(Scalar scalar, bool vector __attribute__((unused)))
{
    return scalar_info[scalar].hlsl;
}

const Dialect dialects[LANGUAGE_COUNT] = {
    [LANGUAGE_GLSL] =
        {
            .frame = "shaders/frame.comp",
            .frame_variables = (const char *const[]){"id", "at", NULL},
            .frame_operations = (const char *const[]){NULL},
            .type_name = glsl_type_name,
            .conversion = "${T}",
            .buffers = {"layout(binding = 0) readonly buffer In_${name} { ${T} ${array}[]; };\n",
                        "layout(binding = 1) buffer Out_${name} { ${T} ${array}[]; };\n"},
            .global = "",
            .double_suffix = "LF",
            .long_suffix = "UL",
            .words = (const Rewording[]){{0}},
        },
    [LANGUAGE_HLSL] =
        {
            .frame = "shaders/frame.hlsl",
            .frame_variables = (const char *const[]){"id", "at", "group", "lane", NULL},
            .frame_operations = (const char *const[]){"lane-index", "read-lane-first", NULL},
            .type_name = hlsl_type_name,
            /* A constructor won't spread a scalar over a vector; a cast will. */
            .conversion = "(${T})",
            .buffers = {"[[vk::binding(0)]] StructuredBuffer<${T}> ${array};\n",
                        "[[vk::binding(1)]] RWStructuredBuffer<${T}> ${array};\n"},
            .global = "static ",
            .double_suffix = "L",
            .long_suffix = "ULL",
            .words = hlsl_words,
        },
};

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static const Rewording *rewording_at(const Dialect *dialect, const char *code)
{
    for (const Rewording *word = dialect->words; word->glsl; word++)
        if (starts_with(code, word->glsl) && !is_word_character(code[strlen(word->glsl)]))
            return word;
    return NULL;
}

const char *dialect_reword(Arena *arena, const Dialect *dialect, const char *code,
                           WordSet *reworded, Text *declarations)
{
    if (!dialect->words[0].glsl)
        return code;
    Text out = {0};
    for (const char *at = code; *at;) {
        const Rewording *word =
            at > code && is_word_character(at[-1]) ? NULL : rewording_at(dialect, at);
        if (!word) {
            text_add_bytes(&out, at++, 1);
            continue;
        }
        WordSet bit = (WordSet)1 << (word - dialect->words);
        if (word->declaration && !(*reworded & bit))
            text_add(declarations, word->declaration);
        *reworded |= bit;
        text_add(&out, word->own);
        at += strlen(word->glsl);
    }
    return text_finish(&out, arena);
}

bool dialect_calls(const Dialect *dialect, WordSet reworded, const Operation *operation)
{
    for (const char *const *name = dialect->frame_operations; *name; name++)
        if (same_text(*name, operation->name))
            return true;
    for (const Rewording *word = dialect->words; word->glsl; word++, reworded >>= 1)
        if (reworded & 1 && same_text(word->operation, operation->name))
            return true;
    return false;
}
