#include "base/feature.h"

#include "base/spirv.h"

_Static_assert(FEATURE_COUNT < 128, "a FeatureSet has a bit for each feature");

static const FeatureStructInfo core10_info = {.repro_variable = "v10", .amber = ""};

#define STRUCT_INFO(name, Type, TYPE, core, replaced, ...)                                         \
    static const FeatureStructInfo name##_info = {__VA_ARGS__};
FEATURE_STRUCT_TABLE(STRUCT_INFO)

#define OPERATIONS(bit) .operations = "VK_SUBGROUP_FEATURE_" #bit
#define MEMBER(in, name) .holder = &in##_info, .member = #name
#define CORE(name) MEMBER(core10, name)
#define PROMOTED MEMBER
#define FLOAT_CONTROL(name) .float_control = #name
#define COMPUTE_STAGE(in, name) .label = #name
#define EXTENSION(name) .extension = (name)
#define FLOAT_MODE(Mode, bits)                                                                     \
    {                                                                                              \
#Mode " " #bits, "SPV_KHR_float_controls", SpvExecutionMode##Mode, bits,                   \
            SpvCapability##Mode                                                                    \
    }

#define INFO(suffix, ...) [FEATURE_##suffix] = {__VA_ARGS__},
const FeatureInfo feature_info[FEATURE_COUNT] = {FEATURE_TABLE(INFO)};

const char *feature_name(Feature feature)
{
    const FeatureInfo *info = &feature_info[feature];
    const char *const names[] = {info->label, info->member, info->float_control, info->extension};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i])
            return names[i];
    return info->operations;
}
