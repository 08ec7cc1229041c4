/* Notes what the evidence asks of the output buffer. */
#include "judge/recording.h"

#include <math.h>

ExpectedOutput *note_expected_output(Judge *judge, Evidence *evidence, OutputPlace place,
                                     uint64_t bits)
{
    const ScalarInfo *info = &scalar_info[place.column.type.scalar];
    unsigned stride = type_stride(place.column.type);
    uint64_t mask = UINT64_MAX >> (64 - 8 * info->bytes);
    ExpectedOutput *expected_output =
        ARENA_PUSH(judge->arena, evidence->expected_outputs, evidence->expected_output_count);
    *expected_output = (ExpectedOutput){
        .lane = place.lane,
        .invocation = judge->subgroup.invocation[place.lane],
        .offset = place.column.offset + output_index(judge, place.plane, place.lane) * stride +
                  (size_t)place.component * info->bytes,
        .stride = stride,
        .scalar = place.column.type.scalar,
        .mask = mask,
        .bits = bits & mask,
    };
    return expected_output;
}

void note_ruled_out(Judge *judge, Evidence *evidence, OutputPlace place)
{
    ExpectedOutput *stored = note_expected_output(judge, evidence, place, 0);
    memcpy(&stored->bits, judge->output + stored->offset, scalar_info[stored->scalar].bytes);
    stored->ruled_out = true;
}

void note_expected_result(Judge *judge, Evidence *evidence, OutputPlace place,
                          const Expected *expected, Status status)
{
    uint64_t bits = expected->value.at[place.component][place.lane];
    ExpectedOutput *expected_output = note_expected_output(judge, evidence, place, bits);
    if (!scalar_is_float(expected_output->scalar))
        return;
    expected_output->ideal = float_to_double(expected_output->scalar, bits);
    expected_output->by_value = expected->match != MATCH_BITS || isnan(expected_output->ideal);
    if (expected->match == MATCH_LEEWAY && isfinite(expected_output->ideal)) {
        const Leeway *leeway = &expected->leeway[place.component][place.lane];
        expected_output->ideal = leeway->ideal;
        expected_output->allowed = status == STATUS_WARN ? leeway->usual : leeway->allowed;
    }
}

void note_expected_ballot(Judge *judge, Evidence *evidence, OutputPlace place, LaneMask mask,
                          LaneMask bits, bool premise)
{
    for (; evidence && place.component < place.column.type.width; place.component++) {
        unsigned shift = 32 * place.component;
        ExpectedOutput *expected_output =
            note_expected_output(judge, evidence, place, (uint64_t)((bits & mask) >> shift));
        expected_output->mask &= (uint64_t)(mask >> shift);
        expected_output->premise = premise;
    }
}
