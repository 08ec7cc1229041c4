/* Integer and bool operands. Random bits alone would saturate: an AND of them is 0 after a few
 * lanes, an OR all ones, a product 0, and a minimum hears only one lane. */
#include "stimulus/values.h"

#include "oracle/combine.h"

uint64_t repeatable_integer(Random *random, Combiner combiner, Scalar scalar)
{
    uint64_t identity = combiner_identity(combiner, scalar), value;
    do
        value = (random_bits(random) | (combiner_kind(combiner) == COMBINER_PRODUCT)) &
                scalar_all_ones(scalar);
    while (value == identity);
    return value;
}

uint64_t integer_poison(Random *random, Combiner combiner, Scalar scalar)
{
    CombinerKind kind = combiner_kind(combiner);
    if (kind == COMBINER_EXTREME || kind == COMBINER_ABSORBING)
        return combiner_identity(combiner, scalar) ^ scalar_all_ones(scalar);
    return kind == COMBINER_PRODUCT ? 0 : repeatable_integer(random, combiner, scalar);
}

/* Each lane gets a bit of its own to set or clear, as far as the bits go round. */
static void fill_own_bits(const Filling *filling)
{
    Random *random = filling->random;
    unsigned bits = scalar_info[filling->scalar].bits, lanes_left = lanes_count(filling->used);
    unsigned bit = random_below(random, bits), stride = 2 * random_below(random, bits) + 1;
    unsigned bits_left = bits - (lanes_left >= bits && random_one_in(random, 2));
    uint64_t identity = combiner_identity(filling->combiner, filling->scalar);
    FOR_EACH_LANE (lane, filling->used) {
        filling->out[lane] = identity;
        if (random_below(random, lanes_left--) < bits_left) {
            filling->out[lane] ^= (uint64_t)1 << (bit = (bit + stride) % bits);
            bits_left--;
        }
    }
}

static void fill_walk(const Filling *filling)
{
    Combiner combiner = filling->combiner;
    Scalar scalar = filling->scalar;
    uint64_t identity = combiner_identity(combiner, scalar), ones = scalar_all_ones(scalar);
    uint64_t walker = repeatable_integer(filling->random, combiner, scalar);
    /* Against a background that only just loses, the whole comparison matters. */
    bool contested =
        combiner_kind(combiner) == COMBINER_EXTREME && random_one_in(filling->random, 2);
    FOR_EACH_LANE (lane, filling->used) {
        uint64_t rival = contested ? random_bits(filling->random) & ones : walker;
        bool loses = contested && rival != walker &&
                     combine_integers(combiner, order_bias(scalar), rival, walker) == walker;
        filling->out[lane] = loses ? rival : identity;
    }
    filling->out[filling->focus] = walker;
}

/* From near the identity right across the type's range. */
static void fill_stairs(const Filling *filling)
{
    uint64_t ones = scalar_all_ones(filling->scalar);
    uint64_t tread = ones / (lanes_count(filling->used) + 1), climbed = 0;
    uint64_t identity = combiner_identity(filling->combiner, filling->scalar);
    FOR_EACH_LANE (lane, filling->used) {
        uint64_t height = climbed + 1 + random_bits(filling->random) % tread;
        filling->out[lane] = identity ^ height;
        climbed += tread;
    }
}

/* The bit at which carries start or values begin to differ: often where hardware splits. */
static uint64_t seam(Random *random, Scalar scalar)
{
    static const unsigned seams[] = {8, 16, 24, 32, 32, 48};
    unsigned bits = scalar_info[scalar].bits, chosen = seams[random_below(random, COUNT_OF(seams))];
    return (uint64_t)1 << (chosen < bits ? chosen : random_below(random, bits));
}

static uint64_t extreme_value(Random *random, Scalar scalar)
{
    uint64_t around = random_one_in(random, 2) ? 0 : scalar_top_bit(scalar);
    return around + random_below(random, 4) - 2;
}

static uint64_t patterned_value(const Filling *filling, uint64_t seam_bit, uint64_t common)
{
    Random *random = filling->random;
    uint64_t bits = random_bits(random), top = scalar_top_bit(filling->scalar);
    switch (filling->pattern) {
    case PATTERN_STAIRS:
        return bits % 19 - 9;
    case PATTERN_EXTREMES:
        return extreme_value(random, filling->scalar);
    case PATTERN_CARRIES:
        return combiner_kind(filling->combiner) == COMBINER_EXTREME
                   ? common ^ (bits & (seam_bit - 1))
                   : seam_bit - 1 - bits % 3;
    case PATTERN_NEGATIVE:
        return bits | top;
    case PATTERN_POSITIVE:
        return bits & ~top;
    case PATTERN_SPECIAL:
        return bits >> random_below(random, 64);
    default:
        return bits;
    }
}

void fill_integers(const Filling *filling)
{
    CombinerKind kind = combiner_kind(filling->combiner);
    ValuePattern pattern = filling->pattern;
    bool moved_number = kind == COMBINER_ABSENT && filling->scalar != SCALAR_BOOL;
    if (pattern == PATTERN_WALK && !moved_number) {
        fill_walk(filling);
    } else if (kind == COMBINER_ABSORBING &&
               (pattern == PATTERN_STRONG || pattern == PATTERN_STAIRS)) {
        fill_own_bits(filling);
    } else if (kind == COMBINER_EXTREME && pattern == PATTERN_STAIRS) {
        fill_stairs(filling);
    } else {
        uint64_t seam_bit = seam(filling->random, filling->scalar);
        uint64_t common = random_bits(filling->random);
        FOR_EACH_LANE (lane, filling->used) {
            /* Odd factors never make a product 0; the lane in focus may be even. */
            bool odd =
                kind == COMBINER_PRODUCT && (lane != filling->focus || pattern == PATTERN_STRONG);
            filling->out[lane] = (patterned_value(filling, seam_bit, common) | odd) &
                                 scalar_all_ones(filling->scalar);
        }
    }
}
