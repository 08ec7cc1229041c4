#include "emulation.h"

#include "rewrite.h"

/* The formulas look at each lane in turn, and at one word of a ballot. */
enum { MOST_LANES = 16 };

#define SCAN(mode, takes)                                                                          \
    {                                                                                              \
        "op=Subgroup* mode=partitioned-" mode, "(fold identity (if (& (bit (part a 0) i) " takes   \
                                               ") (combine acc (shuffle x i)) acc))"               \
    }

typedef struct {
    FeatureSet features;
    SpvCapability capability;
    const char *extension;
    struct {
        const char *where, *becomes;
    } rules[4];
} Emulation;

static const Emulation emulations[] = {
    {NEEDS(ROTATE) | NEEDS(ROTATE_CLUSTERED),
     SpvCapabilityGroupNonUniformRotateKHR,
     "SPV_KHR_subgroup_rotate",
     {{"op=SubgroupRotateKHR b=none", "(shuffle x (& (+ lane a) (- size 1)))"},
      {"op=SubgroupRotateKHR", "(shuffle x (| (& lane (- 0 b)) (& (+ lane a) (- b 1))))"}}},
    {NEEDS(PARTITIONED),
     SpvCapabilityGroupNonUniformPartitionedNV,
     "SPV_NV_shader_subgroup_partitioned",
     {{"op=SubgroupPartitionNV", "(if (= word 0) (& mask (fold (<< 1 lane) (| acc (if (all (= "
                                 "(shuffle x i) x)) (<< 1 i) 0)))) 0)"},
      SCAN("reduce", "1"),
      SCAN("inclusive", "(< i (+ lane 1))"),
      SCAN("exclusive", "(< i lane)")}},
};

static bool is_needed(const Emulation *emulation, const DeviceCaps *caps)
{
    return !(caps->features & emulation->features) && caps->max_size <= MOST_LANES &&
           device_has(caps, NEEDS(SHUFFLE) | NEEDS(BALLOT));
}

FeatureSet emulated_features(const DeviceCaps *caps)
{
    FeatureSet features = 0;
    for (size_t i = 0; i < COUNT_OF(emulations); i++)
        features |= is_needed(&emulations[i], caps) ? emulations[i].features : 0;
    return features;
}

static bool undeclare(Arena *arena, const Emulation *emulation, Spirv *spirv)
{
    SpirvModule *module = parse_valid(arena, *spirv);
    bool declared = false;
    FOR_EACH_OP (op, module) {
        op->dropped =
            (op->code == SpvOpCapability && op->words[1] == emulation->capability) ||
            (op->code == SpvOpExtension && strcmp(spirv_string(op, 1), emulation->extension) == 0);
        declared |= op->dropped;
    }
    if (declared)
        *spirv = spirv_assemble(module);
    return declared;
}

bool emulate(Arena *arena, const DeviceCaps *caps, PipelineSpec *pipeline)
{
    bool used = false;
    for (const Emulation *row = emulations; row < emulations + COUNT_OF(emulations); row++) {
        if (!is_needed(row, caps) || !undeclare(arena, row, &pipeline->spirv))
            continue;
        used = true;
        for (size_t i = 0; i < COUNT_OF(row->rules) && row->rules[i].where; i++) {
            Rewrite rewrite;
            Error error;
            if (rewrite_parse(arena, row->rules[i].where, row->rules[i].becomes, &rewrite, &error))
                rewrite_apply(arena, &rewrite, caps->max_size, pipeline);
        }
    }
    return used;
}
