/* Floats for atomics. A cell's sum runs over many trials, and must be exact in every order for the
 * returned values to be judged (oracle/float_cell.c). So all its terms are whole quarters, which
 * the operands `one`, `lane` and `counter` are too. */
#include "stimulus/values.h"

#include "oracle/floats.h"

/* Half of the quarters that the type can count exactly. */
static uint32_t sum_room(Scalar scalar)
{
    return 1u << (scalar_info[promised_precision(scalar)].precision - 1);
}

static uint64_t quarters(Random *random, Scalar scalar, uint32_t most)
{
    double size = (1 + random_below(random, MAX(most, 1u))) / 4.0;
    return float_from_double(scalar, random_one_in(random, 2) ? size : -size);
}

uint64_t cell_float(Random *random, const Step *step, size_t accesses)
{
    Scalar scalar = step->type.scalar;
    return step->operation->combiner == COMBINE_ADD
               ? quarters(random, scalar, (uint32_t)(sum_room(scalar) / accesses))
               : ordinary_float(random, scalar);
}

/* A minimum or maximum often starts from the far end, since a random start hides many operands. */
uint64_t first_cell_float(Random *random, const Step *step, bool nan)
{
    Scalar scalar = step->type.scalar;
    Combiner combiner = step->operation->combiner;
    if (combiner == COMBINE_ADD)
        return quarters(random, scalar, sum_room(scalar) / 2);
    if (random_one_in(random, 2))
        return ordinary_float(random, scalar);
    double far = combiner_is_minimum(combiner) ? float_largest(scalar) : -float_largest(scalar);
    return float_from_double(scalar, nan ? NAN : far);
}

static LaneMask nan_lanes(Random *random, const Trial *trial)
{
    if (!trial->nan_operands || random_one_in(random, 2))
        return 0;
    return random_one_in(random, 2) ? lanes_below(trial->lanes) : random_mask(random, trial->lanes);
}

void make_cell_operands(Random *random, const Step *step, const Trial *trial, size_t accesses,
                        LaneValues *values)
{
    Scalar scalar = step->type.scalar;
    Combiner combiner = step->operation->combiner;
    /* Where even one quarter from each access would be too much, most add nothing. */
    uint32_t crowding = combiner == COMBINE_ADD ? (uint32_t)(accesses / sum_room(scalar)) + 1 : 1;
    LaneMask nan = nan_lanes(random, trial);
    for (unsigned lane = 0; lane < trial->lanes; lane++) {
        uint64_t *value = &values->at[0][lane];
        *value = random_one_in(random, crowding) ? cell_float(random, step, accesses) : 0;
        if (lanes_have(nan, lane))
            *value = float_from_double(scalar, NAN);
    }
    add_uniform_infinities(random, step, trial, values);
}
