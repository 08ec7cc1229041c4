#include "oracle/machine/datum.h"

/* Puts floats in order, with -0 just below +0. */
static int64_t rank(unsigned bytes, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * bytes - 1);
    int64_t magnitude = (int64_t)(bits & (sign - 1));
    return bits & sign ? -magnitude - 1 : magnitude;
}

static Scalar float_as_wide(unsigned bytes)
{
    return bytes == 2 ? SCALAR_F16 : bytes == 4 ? SCALAR_F32 : SCALAR_F64;
}

static bool is_nan(unsigned bytes, uint64_t bits)
{
    return isnan(float_to_double(float_as_wide(bytes), bits));
}

bool datum_allows(Datum datum, unsigned bytes, uint64_t bits)
{
    if (datum.certainty != VALUE_RANGE)
        return datum.certainty == VALUE_UNSPECIFIED || datum.bits == bits;
    if (is_nan(bytes, datum.bits))
        return is_nan(bytes, bits);
    return rank(bytes, datum.bits) <= rank(bytes, bits) &&
           rank(bytes, bits) <= rank(bytes, datum.high);
}

bool datums_overlap(Datum a, Datum b, unsigned bytes)
{
    return datum_allows(a, bytes, b.bits) || datum_allows(b, bytes, a.bits);
}

const char *datum_text(Arena *arena, Scalar scalar, Datum datum)
{
    char low[SCALAR_TEXT_SIZE], high[SCALAR_TEXT_SIZE];
    if (datum.certainty == VALUE_UNSPECIFIED)
        return "any";
    /* The bits of a float may be kept in an integer. */
    bool hex = datum.certainty == VALUE_RANGE;
    scalar_format(scalar, datum.bits, hex, low);
    if (datum.certainty == VALUE_EXACT || datum.bits == datum.high)
        return arena_strdup(arena, low);
    return arena_printf(arena, "%s to %s", low, scalar_format(scalar, datum.high, hex, high));
}

RemarkId remark_on_special(MachineState *state, uint32_t site, Scalar scalar)
{
    return remark(state, site, REMARK_FLOAT, "has a NaN or an infinity, %s",
                  state->machine->floats[scalar].specials
                      ? "and SignedZeroInfNanPreserve promises nothing for it there"
                      : "which a driver may assume away without SignedZeroInfNanPreserve");
}

Datum datum_as_bits(MachineState *state, uint32_t site, Scalar scalar, bool preserved, Datum datum)
{
    if (datum.certainty == VALUE_UNSPECIFIED)
        return datum;
    uint64_t sign = scalar_top_bit(scalar);
    uint64_t low = datum.bits, high = datum.certainty == VALUE_RANGE ? datum.high : low;
    double value = float_to_double(scalar, low);
    if (!preserved && !isfinite(value))
        return unspecified_datum(remark_on_special(state, site, scalar));
    if (!preserved) {
        low = low ? low : sign;
        high = high == sign ? 0 : high;
    }
    return (Datum){low, high, low != high || isnan(value) ? VALUE_RANGE : VALUE_EXACT,
                   datum.advice};
}
