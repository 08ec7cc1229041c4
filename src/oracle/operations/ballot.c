/* Operations that make or read a ballot. */
#include "oracle/operations/oracles.h"

void expect_ballot(const Tangle *tangle, Expected *expected)
{
    expected->rule = "A ballot has a bit for each active lane whose value is true, and no other "
                     "(SPIR-V 3.3.24, OpGroupNonUniformBallot).";
    LaneMask ballot = 0;
    FOR_EACH_LANE (lane, tangle->active)
        ballot |= tangle->operand->at[0][lane] ? lane_bit(lane) : 0;
    FOR_EACH_LANE (lane, tangle->active)
        ballot_store(&expected->value, lane, ballot);
}

void expect_inverse_ballot(const Tangle *tangle, Expected *expected)
{
    expected->rule = "InverseBallot gives each lane its own bit (SPIR-V 3.3.24, "
                     "OpGroupNonUniformInverseBallot).";
    FOR_EACH_LANE (lane, tangle->active)
        expected->value.at[0][lane] = lanes_have(ballot_load(tangle->operand, lane, 4), lane);
}

/* Bits from the subgroup size up are ignored (GL-KHR 3.8). Whether an inactive lane's bit counts
 * is not settled, so the shader clears those first and keeps the high ones. */
static LaneMask settled_bits(const Tangle *tangle, unsigned lane)
{
    return ballot_load(tangle->operand, lane, 4) & tangle->active;
}

void expect_bit_extract(const Tangle *tangle, Expected *expected)
{
    expected->rule = "BitExtract gives the named bit (SPIR-V 3.3.24, "
                     "OpGroupNonUniformBallotBitExtract).";
    FOR_EACH_LANE (lane, tangle->active) {
        uint32_t index = tangle->argument[lane];
        expected->value.at[0][lane] = lanes_have(settled_bits(tangle, lane), index);
        expected->undefined[0] |= index >= tangle->size ? lane_bit(lane) : 0;
    }
}

void expect_bit_count(const Tangle *tangle, Expected *expected)
{
    expected->rule = "BitCount counts the bits below the subgroup size; its scans stop at or "
                     "below this lane (SPIR-V 3.3.24, OpGroupNonUniformBallotBitCount).";
    ModeKind mode = tangle->mode.kind;
    FOR_EACH_LANE (lane, tangle->active) {
        unsigned end = mode == MODE_REDUCE ? MAX_LANES : lane + (mode == MODE_INCLUSIVE);
        expected->value.at[0][lane] = lanes_count(settled_bits(tangle, lane) & lanes_below(end));
    }
}

static void expect_found(const Tangle *tangle, Expected *expected, unsigned (*find)(LaneMask))
{
    expected->rule = "FindLSB and FindMSB give the lowest and the highest set bit below the "
                     "subgroup size (SPIR-V 3.3.24, OpGroupNonUniformBallotFindLSB and FindMSB).";
    FOR_EACH_LANE (lane, tangle->active) {
        LaneMask bits = settled_bits(tangle, lane);
        if (bits)
            expected->value.at[0][lane] = find(bits);
        else
            expected->undefined[0] |= lane_bit(lane);
    }
}

void expect_find_lsb(const Tangle *tangle, Expected *expected)
{
    expect_found(tangle, expected, lanes_first);
}

void expect_find_msb(const Tangle *tangle, Expected *expected)
{
    expect_found(tangle, expected, lanes_last);
}

void expect_amd_mbcnt(const Tangle *tangle, Expected *expected)
{
    /* SPV_AMD_shader_ballot gives the mask 32 bits. GL-AMD gives it 64, which is all that glslang
     * emits and what AMD's own compiler demands, so that is the form that is judged. */
    expected->rule = "Mbcnt counts the 64-bit mask's bits below this lane, active or not "
                     "(GL_AMD_shader_ballot, mbcntAMD; SPV_AMD_shader_ballot, MbcntAMD).";
    FOR_EACH_LANE (lane, tangle->active)
        expected->value.at[0][lane] = lanes_count(tangle->operand->at[0][lane] & lanes_below(lane));
    /* The mask has 64 bits, which settles nothing for later lanes. */
    expected->undefined[0] = tangle->active & ~lanes_below(64);
}
