#include "stimulus/shader/fill.h"

#include "stimulus/shader/given.h"
#include "stimulus/shader/patterns.h"

#include <math.h>

typedef struct {
    uint8_t *bytes;
    Random *random;
    size_t invocations;
    const char *least, *most;
    bool failed;
    Error *error;
} RegionFiller;

static void store(const RegionFiller *filler, Scalar scalar, size_t offset, uint64_t bits)
{
    memcpy(filler->bytes + offset, &bits, scalar_info[scalar].bytes);
}

/* Random bits would be NaN, huge or tiny, of which little is promised. These are multiples of 1/32
 * within 4 of zero, whose sums are exact for long, and none is zero, which would be divided by. */
static void tame_float(void *context, const ShaderType *leaf, size_t offset)
{
    const RegionFiller *filler = context;
    if (!scalar_is_float(leaf->scalar))
        return;
    double magnitude = (1 + random_below(filler->random, 128)) / 32.0;
    store(
        filler, leaf->scalar, offset,
        float_from_double(leaf->scalar, random_one_in(filler->random, 2) ? -magnitude : magnitude));
}

/* A batch's buffers are many periods long, so a period is worked out once. */
typedef struct {
    RegionFiller filler;
    bool masks;
    size_t stored;
    const ShaderType *leaves[PATTERN_PERIOD];
    uint64_t values[PATTERN_PERIOD];
} PatternFiller;

static void store_pattern(void *context, const ShaderType *leaf, size_t offset)
{
    PatternFiller *patterns = context;
    Random stream = *patterns->filler.random;
    size_t place = patterns->stored++ % PATTERN_PERIOD;
    if (patterns->leaves[place] != leaf)
        patterns->values[place] = patterns->masks ? mask_value(stream, place)
                                                  : pattern_value(stream, leaf->scalar, place);
    patterns->leaves[place] = leaf;
    store(&patterns->filler, leaf->scalar, offset, patterns->values[place]);
}

void fill_region(const BufferRegion *region, Fill fill, Random *random)
{
    RegionFiller filler = {region->buffer->bytes + region->offset, random};
    size_t extent = region_extent(region);
    if (fill == FILL_PATTERNS || fill == FILL_MASKS) {
        shader_type_visit(region->type, extent, store_pattern,
                          &(PatternFiller){filler, fill == FILL_MASKS});
        return;
    }
    bool is_random = fill != FILL_INDEX && fill != FILL_ZERO;
    for (size_t at = 0; at < extent; at += sizeof(uint32_t)) {
        uint32_t word = (uint32_t)(is_random            ? random_bits(random)
                                   : fill == FILL_INDEX ? at / sizeof word
                                                        : 0);
        memcpy(filler.bytes + at, &word, MIN(sizeof word, extent - at));
    }
    if (is_random)
        shader_type_visit(region->type, extent, tame_float, &filler);
}

static bool draw_float(Scalar scalar, uint64_t least, uint64_t most, Random *random, uint64_t *bits)
{
    double low = float_to_double(scalar, least), high = float_to_double(scalar, most);
    double share = ldexp((double)(random_bits(random) >> 11), -53);
    *bits = float_from_double(scalar, fmin(fmax(low * (1 - share) + high * share, low), high));
    return isfinite(low) && isfinite(high) && low <= high;
}

static bool draw_integer(Scalar scalar, uint64_t least, uint64_t most, Random *random,
                         uint64_t *bits)
{
    uint64_t span = (most - least) & scalar_all_ones(scalar), drawn = random_bits(random);
    uint64_t sign = scalar_info[scalar].kind == KIND_SIGNED ? scalar_top_bit(scalar) : 0;
    *bits = least + (span == UINT64_MAX ? drawn : drawn % (span + 1));
    return (least ^ sign) <= (most ^ sign);
}

static void draw_between(void *context, const ShaderType *leaf, size_t offset)
{
    RegionFiller *filler = context;
    Scalar scalar = leaf->scalar;
    uint64_t least = 0, most = 0, bits = 0;
    filler->failed = filler->failed || !given_parse(scalar, filler->least, &least, filler->error) ||
                     !given_parse(scalar, filler->most, &most, filler->error);
    if (filler->failed)
        return;
    if ((scalar_is_float(scalar) ? draw_float : draw_integer)(scalar, least, most, filler->random,
                                                              &bits))
        store(filler, scalar, offset, bits);
    else
        filler->failed =
            !error_set(filler->error, "a range goes from one finite number up to another");
}

bool fill_region_between(const BufferRegion *region, const char *least, const char *most,
                         Random *random, Error *error)
{
    RegionFiller filler = {region->buffer->bytes + region->offset, random, .least = least,
                           .most = most, .error = error};
    shader_type_visit(region->type, region_extent(region), draw_between, &filler);
    return !filler.failed;
}

static void count_or_float(void *context, const ShaderType *leaf, size_t offset)
{
    const RegionFiller *filler = context;
    store(filler, leaf->scalar, offset, filler->invocations);
    tame_float(context, leaf, offset);
}

void fill_push_constants(const BufferRegion *region, size_t invocations, Random *random)
{
    RegionFiller filler = {region->buffer->bytes + region->offset, random, invocations};
    shader_type_visit(region->type, region_extent(region), count_or_float, &filler);
}
