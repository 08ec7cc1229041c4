#include "cases/context/words.h"

#include <string.h>

#include "base/memory.h"
#include "base/type.h"

/* The first that a word starts with counts. */
static const struct {
    const char *prefix;
    FeatureSet needs;
} prefixes[] = {
    {"subgroupShuffleUp", NEEDS(SHUFFLE_RELATIVE)},
    {"subgroupShuffleDown", NEEDS(SHUFFLE_RELATIVE)},
    {"subgroupShuffle", NEEDS(SHUFFLE)},
    {"subgroupClustered", NEEDS(CLUSTERED)},
    {"subgroupQuad", NEEDS(QUAD)},
    {"subgroupAll", NEEDS(VOTE)},
    {"subgroupAny", NEEDS(VOTE)},
    {"subgroupBallot", NEEDS(BALLOT)},
    {"subgroupInverse", NEEDS(BALLOT)},
    {"subgroupBroadcast", NEEDS(BALLOT)},
    {"subgroupElect", NEEDS(BASIC)},
    {"subgroupBarrier", NEEDS(BASIC)},
    {"subgroupMemory", NEEDS(BASIC)},
    {"subgroup", NEEDS(ARITHMETIC)},
    {"gl_SubgroupL", NEEDS(BALLOT)},
    {"gl_SubgroupG", NEEDS(BALLOT)},
    {"rotated", NEEDS(ROTATE)},
    {"cluster_rotated", NEEDS(ROTATE) | NEEDS(ROTATE_CLUSTERED)},
    {"packUint2x32", NEEDS(INT64) | NEEDS(EXTENDED_TYPES)},
    {"cells_f32", NEEDS(BUFFER_ATOMIC_F32_ADD)},
};

FeatureSet word_needs(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (word[0] == prefixes[i].prefix[0] && starts_with(word, prefixes[i].prefix))
            return prefixes[i].needs;
    for (const ScalarInfo *info = scalar_info; info < scalar_info + SCALAR_COUNT; info++)
        if (info->needs && (same_text(word, info->glsl) || starts_with(word, info->glsl_vector)))
            return info->needs | info->storage_needs;
    return ends_with(word, "AMD") ? NEEDS(AMD_BALLOT) : 0;
}

static void add_extension(Text *text, const char *name)
{
    if (name)
        text_printf(text, "#extension %s : require\n", name);
}

void add_extension_lines(Text *text, FeatureSet needs)
{
    for (FeatureSet rest = needs | NEEDS(BASIC); rest; rest &= rest - 1)
        add_extension(text, feature_info[first_feature(rest)].glsl);
    add_extension(text, needs & NEEDS(AMD_BALLOT) ? "GL_AMD_shader_ballot" : NULL);
    add_extension(text, needs & NEEDS(BUFFER_ATOMIC_F32_ADD) ? "GL_EXT_shader_atomic_float" : NULL);
}
