/* Float operands. Most sets are exact in any order yet use the whole significand, so that they
 * can be compared exactly. Doubles are promised only single precision, so half of their sets keep
 * to 24 bits: a wrong answer there is a failure, where in the other half it may be a warning. */
#include "stimulus/values.h"

#include "oracle/combine.h"
#include "oracle/floats.h"

/* A set's scale is at most this many powers of two from 1, which keeps it clear of overflow. */
static int exponent_room(Scalar scalar)
{
    return scalar_info[promised_precision(scalar)].max_exponent - 1;
}

static int random_between(Random *random, int low, int high)
{
    return low + (int)random_below(random, (uint32_t)(high - low + 1));
}

static double random_sign(Random *random, ValuePattern pattern)
{
    if (pattern == PATTERN_NEGATIVE || pattern == PATTERN_POSITIVE)
        return pattern == PATTERN_NEGATIVE ? -1 : 1;
    return random_bits(random) >> 63 ? -1 : 1;
}

/* An odd number of exactly `bits` bits. */
static double odd_number(Random *random, unsigned bits)
{
    return (double)(random_bits(random) >> (64 - bits) | (uint64_t)1 << (bits - 1) | 1);
}

static unsigned chosen_precision(Random *random, Scalar scalar)
{
    return scalar_info[random_one_in(random, 2) ? promised_precision(scalar) : scalar].precision;
}

uint64_t ordinary_float(Random *random, Scalar scalar)
{
    const ScalarInfo *info = &scalar_info[scalar];
    unsigned fraction_bits = info->precision - 1;
    uint64_t exponent = 1 + random_below(random, 2 * (uint32_t)info->max_exponent);
    uint64_t kept = scalar_top_bit(scalar) | (((uint64_t)1 << fraction_bits) - 1);
    return (random_bits(random) & kept) | exponent << fraction_bits;
}

uint64_t special_float(Random *random, Scalar scalar)
{
    const double magnitudes[] = {0,
                                 0,
                                 INFINITY,
                                 NAN,
                                 NAN,
                                 1,
                                 float_largest(scalar),
                                 float_least_normal(scalar),
                                 float_least_normal(scalar) * 0.75};
    double magnitude = magnitudes[random_below(random, COUNT_OF(magnitudes))];
    return float_from_double(scalar, copysign(magnitude, random_sign(random, PATTERN_STRONG)));
}

uint64_t float_poison(Random *random, Combiner combiner, Scalar scalar)
{
    /* A driver that multiplies inactive lanes by 0 is caught by the NaN. */
    if (random_one_in(random, 4))
        return float_from_double(scalar, NAN);
    double largest = float_largest(promised_precision(scalar));
    if (combiner_kind(combiner) == COMBINER_EXTREME)
        largest = float_largest(scalar);
    return float_from_double(scalar, combiner_is_minimum(combiner) ? -largest : largest);
}

uint64_t repeatable_float(Random *random, Combiner combiner, Scalar scalar, unsigned lanes)
{
    double sign = random_sign(random, PATTERN_STRONG);
    if (combiner_kind(combiner) == COMBINER_PRODUCT) {
        bool room = (int)lanes <= exponent_room(scalar);
        return float_from_double(scalar, !room ? -1 : sign * (random_one_in(random, 2) ? 2 : 0.5));
    }
    if (combiner_kind(combiner) != COMBINER_SUM)
        return ordinary_float(random, scalar);
    unsigned bits = scalar_info[promised_precision(scalar)].precision - lanes_last(lanes);
    return float_from_double(scalar, sign * odd_number(random, bits) *
                                         power_of_two(random_between(random, -8, 0)));
}

/* Whole multiples of one quantum. The lane in focus fills the significand from its top bit to its
 * last, and the others share what room is left. */
static void fill_exact_sum(const Filling *filling)
{
    Random *random = filling->random;
    unsigned precision = chosen_precision(random, filling->scalar);
    int room = exponent_room(filling->scalar), highest = room - (int)precision;
    int scale = random_between(random, MAX(-room, -(int)precision - 8), MIN(highest, 8));
    if (filling->pattern == PATTERN_EXTREMES)
        scale = random_one_in(random, 2) ? highest + 1 : -room;
    uint64_t quarter = (uint64_t)1 << (precision - 2), share = quarter / lanes_count(filling->used);
    bool small = filling->pattern == PATTERN_STAIRS;
    FOR_EACH_LANE (lane, filling->used) {
        uint64_t count = 1 + random_bits(random) % (small ? MIN(share, (uint64_t)9) : share);
        if (lane == filling->focus && !small)
            count = 2 * quarter + (random_bits(random) % quarter | 1);
        else if (filling->pattern == PATTERN_WALK)
            count = 0;
        double sign = random_sign(random, filling->pattern);
        filling->out[lane] = float_from_double(
            filling->scalar, sign * (double)count * power_of_two(small ? 0 : scale));
    }
}

/* Signed powers of two, and odd factors whose product still fits the significand. No subset of the
 * lanes overflows or underflows. */
static void fill_exact_product(const Filling *filling)
{
    Random *random = filling->random;
    unsigned odd_bits = chosen_precision(random, filling->scalar);
    int room[2] = {exponent_room(filling->scalar) - 1, exponent_room(filling->scalar) - 1};
    unsigned lanes_left = lanes_count(filling->used);
    bool spread = filling->pattern == PATTERN_STAIRS || filling->pattern == PATTERN_CARRIES;
    FOR_EACH_LANE (lane, filling->used) {
        unsigned bits = spread ? MIN(odd_bits, 2 + odd_bits / lanes_left) : 0;
        bits = !spread && lane == filling->focus ? odd_bits : bits;
        odd_bits -= spread ? bits : 0;
        /* An odd factor is scaled to lie between 1 and 2, so it uses up one power of two. */
        double factor =
            bits && room[0] > -1 ? odd_number(random, bits) * power_of_two(1 - (int)bits) : 1;
        room[0] -= factor > 1;
        bool down = random_one_in(random, 2);
        int fair_share = room[down] / (int)lanes_left--;
        int shift = random_between(random, 0, 2 * MAX(fair_share, 0) + 1);
        shift = MAX(MIN(shift, room[down]), 0);
        room[down] -= shift;
        factor *= power_of_two(down ? -shift : shift) * random_sign(random, filling->pattern);
        if (filling->pattern == PATTERN_WALK && lane != filling->focus)
            factor = 1;
        else if (factor == 1 && filling->pattern != PATTERN_POSITIVE)
            factor = -1;
        filling->out[lane] = float_from_double(filling->scalar, factor);
    }
}

static double random_fraction(Random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static void fill_rounding(const Filling *filling)
{
    Random *random = filling->random;
    double spread = MIN(0.5, 6.0 / lanes_count(filling->used));
    FOR_EACH_LANE (lane, filling->used) {
        double magnitude =
            combiner_kind(filling->combiner) == COMBINER_PRODUCT
                ? 1 + spread * (2 * random_fraction(random) - 1)
                : random_fraction(random) * power_of_two(random_between(random, -2, 5));
        filling->out[lane] =
            float_from_double(filling->scalar, magnitude * random_sign(random, filling->pattern));
    }
}

/* Magnitudes order as their bits do, so a step in the bits is a step in value. */
static void fill_stairs(const Filling *filling)
{
    Scalar scalar = filling->scalar;
    uint64_t least = float_from_double(scalar, float_least_normal(scalar));
    uint64_t span = float_from_double(scalar, float_largest(scalar)) - least;
    uint64_t tread = span / lanes_count(filling->used) * 2, climbed = 0;
    uint64_t start_sign = combiner_is_maximum(filling->combiner) ? scalar_top_bit(scalar) : 0;
    FOR_EACH_LANE (lane, filling->used) {
        uint64_t height = climbed + random_bits(filling->random) % tread;
        filling->out[lane] = height <= span
                                 ? (least + span - height) | start_sign
                                 : (least + height - span) | (start_sign ^ scalar_top_bit(scalar));
        climbed += tread;
    }
}

/* For minima, maxima and data that is only moved. */
static void fill_any(const Filling *filling)
{
    Random *random = filling->random;
    Scalar scalar = filling->scalar;
    ValuePattern pattern = filling->pattern;
    uint64_t top = scalar_top_bit(scalar), common = ordinary_float(random, scalar);
    uint64_t low_bits =
        ((uint64_t)2 << random_below(random, scalar_info[scalar].precision - 1)) - 1;
    FOR_EACH_LANE (lane, filling->used) {
        uint64_t bits = ordinary_float(random, scalar);
        if (pattern == PATTERN_SPECIAL || (pattern == PATTERN_EXTREMES && lane == filling->focus))
            bits = special_float(random, scalar);
        else if (pattern == PATTERN_CARRIES)
            bits = common ^ (bits & low_bits);
        else if (pattern == PATTERN_NEGATIVE || pattern == PATTERN_POSITIVE)
            bits = (bits & ~top) | (pattern == PATTERN_NEGATIVE ? top : 0);
        filling->out[lane] = bits;
    }
}

/* Moves the winner of a minimum or maximum to the lane in focus. */
static void focus_winner(const Filling *filling)
{
    uint64_t *focus = &filling->out[filling->focus];
    FOR_EACH_LANE (lane, filling->used) {
        double lead = float_to_double(filling->scalar, filling->out[lane]) -
                      float_to_double(filling->scalar, *focus);
        if (combiner_is_minimum(filling->combiner) ? lead < 0 : lead > 0) {
            uint64_t winner = filling->out[lane];
            filling->out[lane] = *focus;
            *focus = winner;
        }
    }
}

void fill_floats(const Filling *filling)
{
    CombinerKind kind = combiner_kind(filling->combiner);
    ValuePattern pattern = filling->pattern;
    if (kind == COMBINER_SUM || kind == COMBINER_PRODUCT) {
        if (pattern == PATTERN_GENERAL)
            fill_rounding(filling);
        else
            (kind == COMBINER_SUM ? fill_exact_sum : fill_exact_product)(filling);
        if (pattern == PATTERN_SPECIAL)
            filling->out[filling->focus] = special_float(filling->random, filling->scalar);
    } else if (pattern == PATTERN_STAIRS) {
        fill_stairs(filling);
    } else {
        fill_any(filling);
        if (pattern == PATTERN_WALK && kind == COMBINER_EXTREME)
            focus_winner(filling);
    }
}
