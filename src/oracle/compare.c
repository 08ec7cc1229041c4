#include "oracle/compare.h"

#include <math.h>

static Status compare_floats(const Expected *expected, Scalar scalar, unsigned component,
                             unsigned lane, uint64_t bits)
{
    double wanted = float_to_double(scalar, expected->value.at[component][lane]);
    double actual = float_to_double(scalar, bits);
    /* Payloads are never compared: a signalling NaN may be quieted (Env). */
    if (isnan(wanted) || isnan(actual))
        return isnan(wanted) && isnan(actual) ? STATUS_PASS : STATUS_FAIL;
    if (expected->match != MATCH_LEEWAY)
        return expected->match == MATCH_NUMBER && wanted == actual ? STATUS_PASS : STATUS_FAIL;
    const Leeway *leeway = &expected->leeway[component][lane];
    double distance = fabs(actual - leeway->ideal);
    if (distance <= leeway->usual)
        return STATUS_PASS;
    return distance <= leeway->allowed ? STATUS_WARN : STATUS_FAIL;
}

Comparison compare_lane(const Expected *expected, Scalar scalar, unsigned component, unsigned lane,
                        uint64_t actual)
{
    Status status = STATUS_FAIL;
    if (actual == expected->value.at[component][lane])
        status = STATUS_PASS;
    else if (scalar_is_float(scalar))
        status = compare_floats(expected, scalar, component, lane, actual);
    if (status == STATUS_WARN)
        return (Comparison){status, "Doubles were combined with less than double precision, which "
                                    "is allowed (Vulkan, Precision and Operation of SPIR-V "
                                    "Instructions)."};
    if (status == STATUS_FAIL && lanes_have(expected->advisory[component], lane))
        return (Comparison){STATUS_WARN, expected->advice};
    return (Comparison){status, expected->rule};
}
