/* Operations that hand one lane's value to another. */
#include "oracle/floats.h"
#include "oracle/operations/oracles.h"

static void expect_undefined(const Tangle *tangle, Expected *expected, unsigned lane)
{
    for (unsigned component = 0; component < tangle->type.width; component++)
        expected->undefined[component] |= lane_bit(lane);
}

static void expect_copy(const Tangle *tangle, Expected *expected, unsigned lane,
                        const LaneValues *values, uint64_t source)
{
    for (unsigned component = 0; component < tangle->type.width; component++)
        expected->value.at[component][lane] = values->at[component][source];
}

/* The KHR instructions never flush denormals, and keep NaN, infinities and the sign of zero under
 * SignedZeroInfNanPreserve. AMD's are promised neither (Env). */
static void excuse_floats(const Tangle *tangle, Expected *expected, bool khr)
{
    Scalar scalar = tangle->type.scalar;
    if (!scalar_is_float(scalar) || (khr && tangle->floats_preserved))
        return;
    expected->match = MATCH_NUMBER;
    for (unsigned component = 0; component < tangle->type.width; component++)
        FOR_EACH_LANE (lane, tangle->active & ~expected->undefined[component]) {
            double value = float_to_double(scalar, expected->value.at[component][lane]);
            if (!isfinite(value) || (!khr && float_is_denormal(scalar, value)))
                expected->undefined[component] |= lane_bit(lane);
        }
}

/* A lane number; anything from MAX_LANES up, as a wrapped subtraction gives, is out of range. */
typedef uint64_t SourceOf(const Tangle *tangle, uint64_t lane);

/* An inactive or out-of-range source gives an undefined value (SPV 3.3.24). */
static inline void expect_moved(const Tangle *tangle, Expected *expected, SourceOf *source_of,
                                const char *rule)
{
    expected->rule = rule;
    FOR_EACH_LANE (lane, tangle->active) {
        uint64_t source = source_of(tangle, lane);
        if (lanes_have(tangle->active, source))
            expect_copy(tangle, expected, lane, tangle->operand, source);
        else
            expect_undefined(tangle, expected, lane);
    }
    excuse_floats(tangle, expected, true);
}

/* Defines an oracle function from the source of `lane`, which may use `tangle`. */
#define MOVEMENT(name, source, rule)                                                               \
    static uint64_t name##_source(const Tangle *tangle __attribute__((unused)),                    \
                                  uint64_t lane __attribute__((unused)))                           \
    {                                                                                              \
        return source;                                                                             \
    }                                                                                              \
    void name(const Tangle *tangle, Expected *expected)                                            \
    {                                                                                              \
        expect_moved(tangle, expected, name##_source, rule);                                       \
    }

static uint64_t rotated(const Tangle *tangle, uint64_t lane)
{
    uint64_t group = tangle->mode.kind == MODE_CLUSTERED ? tangle->mode.number[0] : tangle->size;
    return lane - lane % group + (lane + tangle->argument[lane]) % group;
}

MOVEMENT(expect_broadcast, tangle->argument[lane],
         "A broadcast gives every lane the named lane's value (SPIR-V 3.3.24, "
         "OpGroupNonUniformBroadcast).")
MOVEMENT(expect_broadcast_first, lanes_first(tangle->active),
         "BroadcastFirst gives every lane the lowest active lane's value (SPIR-V 3.3.24, "
         "OpGroupNonUniformBroadcastFirst).")
MOVEMENT(expect_shuffle, tangle->argument[lane],
         "A shuffle reads the lane that each lane names (SPIR-V 3.3.24, OpGroupNonUniformShuffle).")
MOVEMENT(expect_shuffle_xor, lane ^ tangle->argument[lane],
         "ShuffleXor reads this lane's id xor the mask (SPIR-V 3.3.24, "
         "OpGroupNonUniformShuffleXor).")
MOVEMENT(expect_shuffle_up, lane - tangle->argument[lane],
         "ShuffleUp reads this lane's id minus the distance (SPIR-V 3.3.24, "
         "OpGroupNonUniformShuffleUp).")
MOVEMENT(expect_shuffle_down, lane + tangle->argument[lane],
         "ShuffleDown reads this lane's id plus the distance (SPIR-V 3.3.24, "
         "OpGroupNonUniformShuffleDown).")
MOVEMENT(expect_quad_broadcast,
         tangle->argument[lane] < 4 ? lane / 4 * 4 + tangle->argument[lane] : MAX_LANES,
         "A quad broadcast reads the named one of four aligned lanes (SPIR-V 3.3.24, "
         "OpGroupNonUniformQuadBroadcast).")
MOVEMENT(expect_quad_swap_horizontal, lane ^ 1,
         "A horizontal quad swap exchanges 0 with 1, and 2 with 3 (SPIR-V 3.3.24, "
         "OpGroupNonUniformQuadSwap).")
MOVEMENT(expect_quad_swap_vertical, lane ^ 2,
         "A vertical quad swap exchanges 0 with 2, and 1 with 3 (SPIR-V 3.3.24, "
         "OpGroupNonUniformQuadSwap).")
MOVEMENT(expect_quad_swap_diagonal, lane ^ 3,
         "A diagonal quad swap exchanges 0 with 3, and 1 with 2 (SPIR-V 3.3.24, "
         "OpGroupNonUniformQuadSwap).")
MOVEMENT(expect_rotate, rotated(tangle, lane),
         "A rotation reads this lane's id plus the distance, wrapped within its cluster or "
         "subgroup (SPV_KHR_subgroup_rotate, Instructions).")

/* An inactive source yields 0 (AMD). The text doesn't cover a source beyond a small subgroup. */
static void expect_swizzled(const Tangle *tangle, Expected *expected, unsigned lane,
                            unsigned source)
{
    static const LaneValues zeros;
    if (source >= tangle->size)
        expect_undefined(tangle, expected, lane);
    else
        expect_copy(tangle, expected, lane,
                    lanes_have(tangle->active, source) ? tangle->operand : &zeros, source);
}

void expect_amd_swizzle(const Tangle *tangle, Expected *expected)
{
    expected->rule = "A swizzle reads the lane of its quad that the pattern names, and 0 if that "
                     "lane is inactive (SPV_AMD_shader_ballot, SwizzleInvocationsAMD).";
    FOR_EACH_LANE (lane, tangle->active)
        expect_swizzled(tangle, expected, lane, (lane & ~3u) + tangle->mode.number[lane & 3]);
    excuse_floats(tangle, expected, false);
}

void expect_amd_swizzle_masked(const Tangle *tangle, Expected *expected)
{
    expected->rule = "A masked swizzle reads lane ((id & and) | or) ^ xor of its 32, and 0 if "
                     "that lane is inactive (SPV_AMD_shader_ballot, SwizzleInvocationsMaskedAMD).";
    const unsigned *masks = tangle->mode.number;
    FOR_EACH_LANE (lane, tangle->active) {
        unsigned source = (lane & 32) + (((lane % 32 & masks[0]) | masks[1]) ^ masks[2]);
        /* The formula loses bit 6, so it settles nothing from lane 64 up. */
        expect_swizzled(tangle, expected, lane, lane < 64 ? source : MAX_LANES);
    }
    excuse_floats(tangle, expected, false);
}

void expect_amd_write_invocation(const Tangle *tangle, Expected *expected)
{
    expected->rule = "WriteInvocation gives the named lane the written value, and every other "
                     "lane its own (SPV_AMD_shader_ballot, WriteInvocationAMD).";
    FOR_EACH_LANE (lane, tangle->active)
        expect_copy(tangle, expected, lane,
                    tangle->argument[lane] == lane ? tangle->other : tangle->operand, lane);
    excuse_floats(tangle, expected, false);
}
