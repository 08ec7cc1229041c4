#include "oracle/combine.h"

#include <math.h>

static uint64_t float_identity(Combiner combiner, Scalar scalar)
{
    static const double identities[] = {
        [COMBINE_MUL] = 1, [COMBINE_MIN] = INFINITY, [COMBINE_MAX] = -INFINITY, [COMBINE_XOR] = 0};
    return float_from_double(scalar, identities[combiner]);
}

uint64_t combiner_identity(Combiner combiner, Scalar scalar)
{
    if (scalar_is_float(scalar))
        return float_identity(combiner, scalar);
    switch (combiner) {
    case COMBINE_MUL:
        return 1;
    case COMBINE_AND:
        return scalar_all_ones(scalar);
    case COMBINE_MIN:
        return scalar_all_ones(scalar) ^ order_bias(scalar);
    case COMBINE_MAX:
        return order_bias(scalar);
    default:
        return 0;
    }
}

/* Scans run over the active lanes in ascending order, and an exclusive scan gives the lowest
 * active lane the identity (GL-KHR 3.8). Inlined so that each combiner gets its own loop. */
__attribute__((always_inline)) static inline void scan_with(Combiner combiner, const Tangle *tangle,
                                                            LaneMask group, const uint64_t *in,
                                                            uint64_t *out)
{
    Scalar scalar = tangle->type.scalar;
    uint64_t ones = scalar_all_ones(scalar), sign = order_bias(scalar);
    uint64_t total = combiner_identity(combiner, scalar);
    bool exclusive = tangle->mode.kind == MODE_EXCLUSIVE;
    for (size_t i = 0; i < tangle->outside_count; i++)
        total = combine_integers(combiner, sign, total, tangle->outside[i]) & ones;
    FOR_EACH_LANE (lane, group) {
        uint64_t before = total;
        total = combine_integers(combiner, sign, total, in[lane]) & ones;
        out[lane] = exclusive ? before : total;
    }
    if (!exclusive && tangle->mode.kind != MODE_INCLUSIVE)
        FOR_EACH_LANE (lane, group)
            out[lane] = total;
}

void scan_integers(const Tangle *tangle, LaneMask group, unsigned component, Expected *expected)
{
    const uint64_t *in = tangle->operand->at[component];
    uint64_t *out = expected->value.at[component];
#define SCAN_CASE(combiner)                                                                        \
    case combiner:                                                                                 \
        scan_with(combiner, tangle, group, in, out);                                               \
        break
    switch (tangle->combiner) {
        SCAN_CASE(COMBINE_ADD);
        SCAN_CASE(COMBINE_MUL);
        SCAN_CASE(COMBINE_MIN);
        SCAN_CASE(COMBINE_MAX);
        SCAN_CASE(COMBINE_AND);
        SCAN_CASE(COMBINE_OR);
        SCAN_CASE(COMBINE_XOR);
    case COMBINE_NONE:
        break;
    }
#undef SCAN_CASE
}
