#include "ir/origin.h"

#include "ir/flow/control.h"
#include "oracle/combine.h"

uint64_t scalar_from_count(Scalar scalar, uint32_t count)
{
    if (scalar_is_float(scalar))
        return float_from_double(scalar, count);
    return scalar == SCALAR_BOOL ? count != 0 : count & scalar_all_ones(scalar);
}

#define VALUE(name, result)                                                                        \
    static uint64_t name(const OriginFacts *facts, unsigned lane __attribute__((unused)))          \
    {                                                                                              \
        return result;                                                                             \
    }

VALUE(one, scalar_from_count(facts->scalar, 1))
VALUE(uniform, facts->workgroup_values[0])
VALUE(broadcast, facts->loaded[lanes_first(facts->present)])
VALUE(selected, facts->workgroup_values[(facts->control[lane] & CONTROL_A) != 0])
VALUE(lane_number, scalar_from_count(facts->scalar, lane + 1))
VALUE(narrow, facts->loaded[lane] & 0x3f)
VALUE(counter, scalar_from_count(facts->scalar, facts->iteration + 1))
VALUE(fed, facts->loaded[lane] ^ scalar_from_count(facts->scalar, facts->earlier_results << 1))

static uint64_t largest(const OriginFacts *facts, unsigned lane)
{
    Scalar scalar = facts->scalar;
    uint64_t best = facts->loaded[lane];
    FOR_EACH_LANE (other, facts->present) {
        uint64_t value = facts->loaded[other];
        if (!scalar_is_float(scalar))
            best = combine_integers(COMBINE_MAX, order_bias(scalar), best, value);
        else if (float_to_double(scalar, value) > float_to_double(scalar, best))
            best = value;
    }
    return best;
}

const Origin origins[] = {
    {"varying", "loaded by each lane before the flow", "${load}", .scalars = ANY_SCALAR},
    {"inner", "loaded by each lane at the operation", NULL, "${load}", .scalars = ANY_SCALAR},
    {"literal", "a literal", NULL, "${constant}", NULL, SOURCE_LITERAL, ANY_SCALAR},
    {"one", "the literal 1, or true", NULL, "${T}(1)", one, SOURCE_NONE, ANY_SCALAR},
    {"spec", "a specialization constant", NULL, "${constant}", NULL, SOURCE_SPEC, ANY_SCALAR},
    {"push", "a push constant", "${constant}", NULL, NULL, SOURCE_PUSH, ANY_SCALAR},
    {"uniform", "loaded from one address for the whole workgroup", "${uniform0}", NULL, uniform,
     SOURCE_REPEATABLE, ANY_SCALAR, .per_workgroup = true, .carries_infinity = true},
    {"broadcast", "the result of a broadcast", "subgroupBroadcastFirst(${load})", NULL, broadcast,
     SOURCE_REPEATABLE, ANY_SCALAR, NEEDS(BALLOT)},
    {"reduced", "the result of a reduction", "subgroupMax(${load})", NULL, largest,
     SOURCE_REPEATABLE, NUMBERS, NEEDS(ARITHMETIC), .same_everywhere = true},
    {"select", "each lane's choice between two uniform values",
     "mix(${uniform0}, ${uniform1}, ${B}((${control} & 2u) != 0u))", NULL, selected,
     SOURCE_REPEATABLE, ANY_SCALAR, .per_workgroup = true},
    {"lane", "the lane's index plus 1", "${T}(gl_SubgroupInvocationID + 1u)", NULL, lane_number,
     SOURCE_NONE, NUMBERS},
    {"narrow", "loaded, with its high bits known to be 0", "${load} & ${T}(0x3f)", NULL, narrow,
     SOURCE_LANES, INTEGERS},
    {"counter", "the loop counter plus 1", NULL, "${T}(${iteration} + 1u)", counter, SOURCE_NONE,
     NUMBERS, .needs_loop = true},
    {"fed", "loaded, then mixed with the lane's earlier results", "${load}",
     "(${v} ^ ${T}(${fed} << 1))", fed, SOURCE_LANES, INTEGERS, .feeds_back = true},
};
const size_t origin_count = COUNT_OF(origins);

const Origin *origin_named(const char *name)
{
    for (size_t i = 0; i < origin_count; i++)
        if (strcmp(origins[i].name, name) == 0)
            return &origins[i];
    return NULL;
}
