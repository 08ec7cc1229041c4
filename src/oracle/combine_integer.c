#include "oracle/combine.h"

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
#define SCAN_CASE(suffix, ...)                                                                     \
    case COMBINE_##suffix:                                                                         \
        scan_with(COMBINE_##suffix, tangle, group, in, out);                                       \
        break;
    switch (tangle->combiner) {
        COMBINER_TABLE(SCAN_CASE)
    default:
        break;
    }
#undef SCAN_CASE
}
