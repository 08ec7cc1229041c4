#include "stimulus/shader/patterns.h"

#include "ir/shader_case.h"

/* A run of elements has one pattern, and one kind of mask. A period pairs each with each. */
enum { RUN_LENGTH = 64, PATTERN_COUNT = 8, MASK_KINDS = 3, OUTLIER_ODDS = 48 };
_Static_assert(RUN_LENGTH *PATTERN_COUNT *MASK_KINDS == PATTERN_PERIOD, "a period has all pairs");

/* `common` is the same all through a run. */
typedef struct {
    Random own, common;
    unsigned pattern;
} PatternDraw;

static uint64_t extreme_integer(Random *random, unsigned bits)
{
    const unsigned edges[] = {0, 7, 8, 15, 16, 24, 31, 32, bits - 1, bits - 1};
    uint64_t power = (uint64_t)1 << edges[random_below(random, COUNT_OF(edges))];
    return power - random_below(random, 3);
}

static uint64_t integer_value(PatternDraw *draw, unsigned bits)
{
    uint64_t any = random_bits(&draw->own), one_bit = (uint64_t)1 << random_below(&draw->own, bits);
    uint64_t sparse = random_one_in(&draw->own, 4) ? one_bit : 0;
    uint64_t usual = random_bits(&draw->common);
    const uint64_t values[PATTERN_COUNT] = {
        any,
        any | 1,
        any % 17 - 8,
        sparse,
        ~sparse,
        random_one_in(&draw->own, OUTLIER_ODDS) ? ~usual : usual,
        extreme_integer(&draw->own, bits),
        1 + any % ((uint64_t)1 << bits / 3),
    };
    return values[draw->pattern];
}

/* A half holds each exactly, and the sums of most are exact in any order. */
static double float_value(PatternDraw *draw)
{
    double sign = random_one_in(&draw->own, 2) ? -1 : 1;
    double fraction = (1 + random_below(&draw->own, 128)) / 32.0;
    double usual = (random_below(&draw->common, 6) - 2.5) / 2;
    const double factors[] = {0.5, 2, 1, 1, 1, 1, 1, 1};
    const double values[PATTERN_COUNT] = {
        sign * fraction,
        sign * factors[random_below(&draw->own, COUNT_OF(factors))],
        random_below(&draw->own, 17) - 8.0,
        0.75 + random_below(&draw->own, 5) / 8.0,
        -fraction,
        random_one_in(&draw->own, OUTLIER_ODDS) ? -usual : usual,
        random_below(&draw->own, 17) / 16.0,
        sign * random_below(&draw->own, 800) / 4.0,
    };
    return values[draw->pattern];
}

uint64_t pattern_value(Random stream, Scalar scalar, size_t place)
{
    size_t run = place / RUN_LENGTH;
    PatternDraw draw = {random_fork(stream, place), random_fork(stream, PATTERN_PERIOD + run),
                        (unsigned)((run + stream.state) % PATTERN_COUNT)};
    return scalar_is_float(scalar) ? float_from_double(scalar, float_value(&draw))
                                   : integer_value(&draw, scalar_info[scalar].bits);
}

uint64_t mask_value(Random stream, size_t place)
{
    static const uint32_t odds[MASK_KINDS] = {1, 2, 6};
    Random random = random_fork(stream, place);
    bool active = random_one_in(&random, odds[place / RUN_LENGTH % MASK_KINDS]);
    return random_bits(&random) << 1 | active;
}
