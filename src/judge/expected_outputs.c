/* Notes what the evidence asks of the output buffer. */
#include "judge/recording.h"

#include <math.h>

Demand *note_demand(Judge *judge, Evidence *evidence, Place place, uint64_t bits)
{
    const ScalarInfo *info = &scalar_info[place.column.type.scalar];
    unsigned stride = type_stride(place.column.type);
    uint64_t mask = UINT64_MAX >> (64 - 8 * info->bytes);
    Demand *demand = ARENA_PUSH(judge->arena, evidence->demands, evidence->demand_count);
    *demand = (Demand){
        .lane = place.lane,
        .invocation = judge->subgroup.invocation[place.lane],
        .offset = place.column.offset + output_index(judge, place.plane, place.lane) * stride +
                  (size_t)place.component * info->bytes,
        .stride = stride,
        .scalar = place.column.type.scalar,
        .mask = mask,
        .bits = bits & mask,
    };
    return demand;
}

void demand_result(Judge *judge, Evidence *evidence, Place place, const Expected *expected,
                   Status status)
{
    uint64_t bits = expected->value.at[place.component][place.lane];
    Demand *demand = note_demand(judge, evidence, place, bits);
    if (!scalar_is_float(demand->scalar))
        return;
    demand->ideal = float_to_double(demand->scalar, bits);
    demand->by_value = expected->match != MATCH_BITS || isnan(demand->ideal);
    if (expected->match == MATCH_LEEWAY && isfinite(demand->ideal)) {
        const Leeway *leeway = &expected->leeway[place.component][place.lane];
        demand->ideal = leeway->ideal;
        demand->allowed = status == STATUS_WARN ? leeway->usual : leeway->allowed;
    }
}

void demand_ballot(Judge *judge, Evidence *evidence, Place place, LaneMask mask, LaneMask bits,
                   bool premise)
{
    for (; evidence && place.component < place.column.type.width; place.component++) {
        unsigned shift = 32 * place.component;
        Demand *demand = note_demand(judge, evidence, place, (uint64_t)((bits & mask) >> shift));
        demand->mask &= (uint64_t)(mask >> shift);
        demand->premise = premise;
    }
}
