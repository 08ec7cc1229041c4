#include "shader/generate/dialect.h"

#include <ctype.h>

static const Rewording hlsl_words[] = {
    {"gl_SubgroupInvocationID", "lane"},
    {"gl_SubgroupSize", "WaveGetLaneCount()"},
    {"gl_WorkGroupID.x", "group"},
    {"subgroupBallot", "WaveActiveBallot"},
    {"subgroupBroadcastFirst", "WaveReadLaneFirst"},
    {"subgroupMax", "WaveActiveMax"},
    {"lessThan", "LESS_THAN", "#define LESS_THAN(a, b) ((a) < (b))\n"},
    /* All components of the condition agree, and HLSL 2021 takes only a scalar there. */
    {"mix", "CHOOSE", "#define CHOOSE(a, b, second) ((bool)(second) ? (b) : (a))\n"},
    {0},
};

const Dialect dialects[LANGUAGE_COUNT] = {
    [LANGUAGE_GLSL] =
        {
            .frame = "shaders/frame.comp",
            .types = {{"int8_t", "i8vec"},
                      {"uint8_t", "u8vec"},
                      {"int16_t", "i16vec"},
                      {"uint16_t", "u16vec"},
                      {"int", "ivec"},
                      {"uint", "uvec"},
                      {"int64_t", "i64vec"},
                      {"uint64_t", "u64vec"},
                      {"float16_t", "f16vec"},
                      {"float", "vec"},
                      {"double", "dvec"},
                      {"bool", "bvec"}},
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
            /* Not `half`, which a compiler may take for a float. */
            .types = {[SCALAR_I16] = {"int16_t", "int16_t"},
                      {"uint16_t", "uint16_t"},
                      {"int", "int"},
                      {"uint", "uint"},
                      {"int64_t", "int64_t"},
                      {"uint64_t", "uint64_t"},
                      {"float16_t", "float16_t"},
                      {"float", "float"},
                      {"double", "double"},
                      {"bool", "bool"}},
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
                           Text *declarations)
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
        if (word->declaration && !strstr(text_string(declarations), word->declaration))
            text_add(declarations, word->declaration);
        text_add(&out, word->own);
        at += strlen(word->glsl);
    }
    return text_finish(&out, arena);
}
