/* The oracle's question and answer. A tangle is the set of lanes that execute one operation
 * together; an oracle function says what each of them must get.
 *
 * Sources cited in this folder:
 *   SPV     SPIR-V 1.6 revision 6
 *   Env     Vulkan 1.4, "Vulkan Environment for SPIR-V", Precision and Operation
 *   GL-KHR  GL_KHR_shader_subgroup
 *   AMD     SPV_AMD_shader_ballot
 *   GL-AMD  GL_AMD_shader_ballot revision 4 */
#pragma once

#include "base/lanes.h"
#include "oracle/combiner.h"

typedef enum {
    MODE_NONE,
    MODE_REDUCE,
    MODE_INCLUSIVE,
    MODE_EXCLUSIVE,
    MODE_CLUSTERED, /* number[0] is the cluster size */
    MODE_DYNAMIC,   /* the lane, mask or distance comes from a buffer */
    MODE_CONSTANT,  /* it is number[0] */
    MODE_PATTERN,   /* number[0..3] are a quad's sources */
    MODE_MASKS,     /* number[0..2] are the and, or and xor masks */
} ModeKind;

typedef struct {
    ModeKind kind;
    unsigned number[4];
} Mode;

typedef struct {
    uint64_t at[MAX_COMPONENTS][MAX_LANES];
} LaneValues;

typedef struct {
    ValueType type; /* of the operand */
    Combiner combiner;
    Mode mode;
    bool floats_preserved; /* SignedZeroInfNanPreserve is set for the type's width */
    unsigned size;
    LaneMask active;
    const LaneValues *operand;
    const LaneValues *other;  /* a second value of the same type, where one is taken */
    const uint32_t *argument; /* each lane's index, distance or key, where one is taken */
    unsigned subgroup_id, subgroup_count;
    const uint64_t *returned; /* each lane's recorded result, where the order of lanes is open */
    const uint64_t *outside;  /* other subgroups' operands, which all lanes combine too */
    size_t outside_count;
} Tangle;

typedef enum {
    MATCH_BITS,   /* integers, and floats that are only moved; any NaN matches any NaN */
    MATCH_NUMBER, /* as above, but either zero will do */
    MATCH_LEEWAY, /* within the lane's Leeway */
} Match;

typedef struct {
    double ideal;
    double allowed; /* further from the ideal is a failure */
    double usual;   /* further from it, but within `allowed`, is a warning */
} Leeway;

typedef struct {
    const char *rule;   /* what a wrong result breaks */
    const char *advice; /* why a mismatch in an advisory lane is only a warning */
    Match match;
    LaneMask undefined[MAX_COMPONENTS]; /* never compared */
    LaneMask advisory[MAX_COMPONENTS];
    LaneValues value;
    Leeway leeway[MAX_COMPONENTS][MAX_LANES];
} Expected;

/* Sets the rule, and the value of each active lane that it doesn't mark undefined. The caller
 * has cleared everything before `value` with expected_reset. */
typedef void OracleFunction(const Tangle *tangle, Expected *expected);

static inline void expected_reset(Expected *expected)
{
    memset(expected, 0, offsetof(Expected, value));
}

/* Gives every active lane the same scalar. */
static inline void expect_everywhere(const Tangle *tangle, Expected *expected, uint64_t value)
{
    FOR_EACH_LANE (lane, tangle->active)
        expected->value.at[0][lane] = value;
}

/* A ballot is four 32-bit words, lane 0 in the lowest bit (SPV, OpGroupNonUniformBallot). */
static inline void ballot_store(LaneValues *values, unsigned lane, LaneMask ballot)
{
    for (unsigned word = 0; word < 4; word++)
        values->at[word][lane] = (uint32_t)(ballot >> (32 * word));
}

static inline LaneMask ballot_load(const LaneValues *values, unsigned lane, unsigned words)
{
    LaneMask ballot = 0;
    for (unsigned word = 0; word < words; word++)
        ballot |= (LaneMask)values->at[word][lane] << (32 * word);
    return ballot;
}
