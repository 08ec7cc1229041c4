/* Takes each lane's floats from registers to interval.h's arithmetic and back, and deals with NaN
 * and infinity, which that knows nothing of. */
#include "oracle/machine/datum.h"
#include "oracle/machine/floats/interval.h"
#include "oracle/machine/instructions/float.h"
#include "oracle/machine/run/registers.h"

#define INLINED __attribute__((always_inline)) static inline

/* What an Interval has beyond its ends, as a register holds it. */
typedef struct {
    float magnitude;
    uint16_t quantum; /* a double's top bits, which are all that a power of two has */
    uint16_t steps;
} FloatTerms;

/* The ends are NaN or infinite for such a value. */
INLINED Interval read_interval(const SubgroupRun *sub, Reg *r, unsigned lane, Scalar scalar)
{
    double low = float_to_double(scalar, r->bits[lane]);
    double high =
        lanes_have(r->ranged, lane) ? float_to_double(scalar, reg_high(sub, r)[lane]) : low;
    if (!lanes_have(r->computed, lane))
        return interval_between(low, high);
    FloatTerms terms;
    memcpy(&terms, &reg_terms(sub, r)[lane], sizeof terms);
    return (Interval){low, high, terms.magnitude,
                      float_to_double(SCALAR_F64, (uint64_t)terms.quantum << 48), terms.steps};
}

/* The lane is marked exact. Which zero arithmetic gives is open; without SignedZeroInfNanPreserve
 * that is left for datum_as_bits to say. */
INLINED void write_interval(const SubgroupRun *sub, Reg *r, unsigned lane, Scalar scalar,
                            Interval x, bool either_zero)
{
    uint64_t low = float_from_double(scalar, either_zero && x.low == 0 ? -0.0 : x.low);
    uint64_t high = float_from_double(scalar, either_zero && x.high == 0 ? 0 : x.high);
    r->bits[lane] = low;
    if (x.low != x.high || (either_zero && low != high)) {
        r->ranged |= lane_bit(lane);
        reg_high(sub, r)[lane] = high;
    }
    if (x.steps) {
        FloatTerms terms = {(float)x.magnitude,
                            (uint16_t)(float_from_double(SCALAR_F64, x.quantum) >> 48),
                            (uint16_t)x.steps};
        memcpy(&reg_terms(sub, r)[lane], &terms, sizeof terms);
        r->computed |= lane_bit(lane);
    }
}

static FloatControls controls_for(const SubgroupRun *sub, Scalar scalar)
{
    return sub->state->machine->floats[scalar];
}

INLINED FloatRules rules_for(const SubgroupRun *sub, const MicroOp *op, Scalar scalar)
{
    return (FloatRules){
        promised_precision(scalar),
        op->flags & FLOAT_LISTED_FOR_DENORMALS && controls_for(sub, scalar).denormals,
        op->flags & FLOAT_NO_CONTRACTION,
        op->flags & FLOAT_TO_NEAREST ? ROUND_TO_NEAREST
        : op->flags & FLOAT_TO_ZERO  ? ROUND_TO_ZERO
                                     : ROUND_EITHER_WAY,
    };
}

/* Doubles are promised only single precision (Env), so an operand may be rounded to that first. */
INLINED FloatOutcome narrow_operand(FloatRules rules, Scalar scalar, bool rounds, Interval *x)
{
    if (rules.grid != scalar && rounds)
        return interval_round((FloatRules){rules.grid}, x);
    allow_flushing((FloatRules){scalar, rules.keeps_denormals}, x);
    return FLOAT_DEFINED;
}

static void fail_lane(SubgroupRun *sub, const MicroOp *op, unsigned lane, FloatOutcome outcome)
{
    RemarkId why = outcome == FLOAT_OVERFLOWS
                       ? remark(sub->state, op->site, REMARK_FLOAT, "may overflow a float")
                       : remark(sub->state, op->site, REMARK_OPERAND,
                                "may have a float operand for which no result, or no precision, "
                                "is defined");
    reg_make_unspecified(sub, reg(sub, op->out), lane_bit(lane), why);
}

RemarkId remark_on_unlisted_special(MachineState *state, uint32_t site)
{
    return remark(state, site, REMARK_UNSETTLED,
                  "has a NaN or an infinity in an instruction that SignedZeroInfNanPreserve "
                  "doesn't list");
}

/* Returns false, having made the lane unspecified, unless NaN and infinity are promised here. */
static bool admit_special(SubgroupRun *sub, const MicroOp *op, unsigned lane)
{
    if (op->flags & FLOAT_LISTED_FOR_SPECIALS && controls_for(sub, op->scalar).specials)
        return true;
    reg_make_unspecified(sub, reg(sub, op->out), lane_bit(lane),
                         remark_on_special(sub->state, op->site, op->scalar));
    return false;
}

static double ieee_result(FloatOperation operation, double a, double b)
{
    switch (operation) {
    case FLOAT_ADD:
        return a + b;
    case FLOAT_SUBTRACT:
        return a - b;
    case FLOAT_MULTIPLY:
        return a * b;
    case FLOAT_DIVIDE:
        return isinf(b) || b == 0 ? NAN : a / b;
    case FLOAT_NEGATE:
        return -a;
    case FLOAT_MIN:
    case FLOAT_NUMBER_MIN:
        return isnan(a) || b < a ? b : a;
    default:
        return isnan(a) || b > a ? b : a;
    }
}

/* A minimum or maximum isn't listed for SignedZeroInfNanPreserve, but NMin and NMax are defined by
 * what they do with a NaN, so a difference is worth a warning. */
static bool is_advisory_special(SubgroupRun *sub, const MicroOp *op, Interval a, Interval b)
{
    bool passes_nan = op->number == FLOAT_NUMBER_MIN || op->number == FLOAT_NUMBER_MAX;
    bool extreme = passes_nan || op->number == FLOAT_MIN || op->number == FLOAT_MAX;
    return extreme && controls_for(sub, op->scalar).specials &&
           (passes_nan || !(isnan(a.low) || isnan(b.low)));
}

static void apply_to_special(SubgroupRun *sub, const MicroOp *op, unsigned lane, Interval a,
                             Interval b)
{
    Reg *out = reg(sub, op->out);
    FloatOperation operation = (FloatOperation)op->number;
    bool advisory = is_advisory_special(sub, op, a, b);
    if (!advisory && !admit_special(sub, op, lane))
        return;
    double low = ieee_result(operation, a.low, b.low),
           high = ieee_result(operation, a.high, b.high);
    /* A rearrangement may avoid a NaN that the operation itself makes. */
    bool makes_nan = (isnan(low) || isnan(high)) && !isnan(a.low) && !isnan(b.low);
    if (makes_nan || (low != high && (isinf(low) || isinf(high)))) {
        fail_lane(sub, op, lane, FLOAT_OUTSIDE_DOMAIN);
        return;
    }
    write_interval(sub, out, lane, op->scalar, (Interval){low, high}, true);
    if (advisory && !lanes_have(out->advisory, lane))
        reg_advise(out, lane_bit(lane), remark_on_unlisted_special(sub->state, op->site));
}

INLINED void apply_to_lanes(SubgroupRun *sub, const MicroOp *op, Scalar scalar,
                            IntervalFunction *function, bool rounds)
{
    LaneMask lanes = reg_inherit(sub, op, 2);
    Reg *first = reg(sub, op->in[0]), *second = reg(sub, op->in[1]), *out = reg(sub, op->out);
    FloatRules rules = rules_for(sub, op, scalar);
    bool either_zero = controls_for(sub, scalar).specials;
    FOR_EACH_LANE (lane, lanes) {
        Interval a = read_interval(sub, first, lane, scalar), result;
        Interval b = read_interval(sub, second, lane, scalar);
        bool finite = isfinite(a.low) && isfinite(b.low);
        FloatOutcome outcome = finite ? narrow_operand(rules, scalar, rounds, &a) : FLOAT_DEFINED;
        if (!finite) {
            narrow_operand(rules, scalar, false, isfinite(a.low) ? &a : &b);
            apply_to_special(sub, op, lane, a, b);
        } else if (outcome || (outcome = narrow_operand(rules, scalar, rounds, &b)) ||
                   (outcome = function(rules, a, b, &result))) {
            fail_lane(sub, op, lane, outcome);
        } else {
            write_interval(sub, out, lane, scalar, result, either_zero);
        }
    }
}

static const struct {
    IntervalFunction *function;
    bool exact; /* it needs no rounding, even of a double */
} float_operations[FLOAT_OPERATION_COUNT] = {
    [FLOAT_ADD] = {interval_add},
    [FLOAT_SUBTRACT] = {interval_subtract},
    [FLOAT_MULTIPLY] = {interval_multiply},
    [FLOAT_DIVIDE] = {interval_divide},
    [FLOAT_MIN] = {interval_min, true},
    [FLOAT_MAX] = {interval_max, true},
    [FLOAT_NUMBER_MIN] = {interval_min, true},
    [FLOAT_NUMBER_MAX] = {interval_max, true},
    [FLOAT_ATAN2] = {interval_atan2},
    [FLOAT_LDEXP] = {interval_ldexp},
    [FLOAT_NEGATE] = {interval_negate, true},
    [FLOAT_ABS] = {interval_abs, true},
    [FLOAT_SIGN] = {interval_sign, true},
    [FLOAT_FLOOR] = {interval_floor, true},
    [FLOAT_CEIL] = {interval_ceil, true},
    [FLOAT_TRUNC] = {interval_trunc, true},
    [FLOAT_ROUND] = {interval_round_any, true},
    [FLOAT_ROUND_EVEN] = {interval_round_even, true},
    [FLOAT_EXP] = {interval_exp},
    [FLOAT_EXP2] = {interval_exp2},
    [FLOAT_LOG] = {interval_log},
    [FLOAT_LOG2] = {interval_log2},
    [FLOAT_SQRT] = {interval_sqrt},
    [FLOAT_INVERSE_SQRT] = {interval_inverse_sqrt},
    [FLOAT_SIN] = {interval_sin},
    [FLOAT_COS] = {interval_cos},
    [FLOAT_ATAN] = {interval_atan},
    [FLOAT_SIGNIFICAND] = {interval_significand, true},
    [FLOAT_EXPONENT] = {interval_exponent, true},
};

/* The commonest get loops of their own. */
__attribute__((flatten)) void run_float_operation(SubgroupRun *sub, const MicroOp *op)
{
    bool single = op->scalar == SCALAR_F32;
    if (single && op->number == FLOAT_ADD)
        apply_to_lanes(sub, op, SCALAR_F32, interval_add, true);
    else if (single && op->number == FLOAT_MULTIPLY)
        apply_to_lanes(sub, op, SCALAR_F32, interval_multiply, true);
    else
        apply_to_lanes(sub, op, op->scalar, float_operations[op->number].function,
                       !float_operations[op->number].exact);
}

static unsigned possible_relations(FloatRules rules, Scalar scalar, Interval a, Interval b)
{
    if (isnan(a.low) || isnan(b.low))
        return IS_UNORDERED;
    narrow_operand(rules, scalar, false, &a);
    narrow_operand(rules, scalar, false, &b);
    /* Terms may be moved from one side to the other. */
    Interval difference;
    if ((a.steps || b.steps) && isfinite(a.low) && isfinite(b.low) &&
        interval_subtract(rules, a, b, &difference) == FLOAT_DEFINED) {
        a = difference;
        b = (Interval){0};
    }
    return (a.low < b.high ? IS_LESS : 0) | (a.high > b.low ? IS_GREATER : 0) |
           (a.low <= b.high && b.low <= a.high ? IS_EQUAL : 0);
}

static void undecided(SubgroupRun *sub, const MicroOp *op, unsigned lane, const char *what,
                      Interval x)
{
    reg_make_unspecified(sub, reg(sub, op->out), lane_bit(lane),
                         remark(sub->state, op->site, REMARK_RANGE,
                                "%s a float that may be from %.9g to %.9g, which allows more than "
                                "one answer",
                                what, x.low, x.high));
}

void run_float_comparison(SubgroupRun *sub, const MicroOp *op)
{
    Reg *first = reg(sub, op->in[0]), *second = reg(sub, op->in[1]), *out = reg(sub, op->out);
    FloatRules rules = rules_for(sub, op, op->scalar);
    FOR_EACH_LANE (lane, reg_inherit(sub, op, 2)) {
        Interval a = read_interval(sub, first, lane, op->scalar);
        Interval b = read_interval(sub, second, lane, op->scalar);
        if (!(isfinite(a.low) && isfinite(b.low)) && !admit_special(sub, op, lane))
            continue;
        unsigned possible = possible_relations(rules, op->scalar, a, b);
        out->bits[lane] = (possible & op->number) != 0;
        if (possible & op->number && possible & ~op->number)
            undecided(sub, op, lane, "compares", a.low < a.high ? a : b);
    }
}

static void classify(SubgroupRun *sub, const MicroOp *op, bool wants_nan)
{
    FOR_EACH_LANE (lane, reg_inherit(sub, op, 1)) {
        double value = float_to_double(op->scalar, reg(sub, op->in[0])->bits[lane]);
        if (isfinite(value) || admit_special(sub, op, lane))
            reg(sub, op->out)->bits[lane] = (bool)(wants_nan ? isnan(value) : isinf(value));
    }
}

void run_is_nan(SubgroupRun *sub, const MicroOp *op)
{
    classify(sub, op, true);
}

void run_is_infinite(SubgroupRun *sub, const MicroOp *op)
{
    classify(sub, op, false);
}

static void write_rounded(SubgroupRun *sub, const MicroOp *op, unsigned lane, Interval x)
{
    FloatOutcome outcome = interval_round(rules_for(sub, op, op->result), &x);
    if (outcome)
        fail_lane(sub, op, lane, outcome);
    else
        write_interval(sub, reg(sub, op->out), lane, op->result, (Interval){x.low, x.high},
                       controls_for(sub, op->result).specials);
}

void run_float_to_float(SubgroupRun *sub, const MicroOp *op)
{
    FloatRules rules = rules_for(sub, op, op->scalar);
    FOR_EACH_LANE (lane, reg_inherit(sub, op, 1)) {
        Interval x = read_interval(sub, reg(sub, op->in[0]), lane, op->scalar);
        if (isfinite(x.low)) {
            narrow_operand(rules, op->scalar, false, &x);
            write_rounded(sub, op, lane, x);
        } else if (admit_special(sub, op, lane)) {
            reg(sub, op->out)->bits[lane] = float_from_double(op->result, x.low);
        }
    }
}

/* It rounds towards zero, and is undefined if that doesn't fit (SPV, OpConvertFToU and FToS). */
void run_float_to_integer(SubgroupRun *sub, const MicroOp *op)
{
    bool is_signed = scalar_info[op->result].kind == KIND_SIGNED;
    double end = power_of_two((int)scalar_info[op->result].bits - is_signed);
    Reg *out = reg(sub, op->out);
    FOR_EACH_LANE (lane, reg_inherit(sub, op, 1)) {
        Interval x = read_interval(sub, reg(sub, op->in[0]), lane, op->scalar);
        double whole = trunc(x.low);
        if (!(whole >= (is_signed ? -end : 0) && x.high < end))
            reg_make_unspecified(sub, out, lane_bit(lane),
                                 remark(sub->state, op->site, REMARK_OPERAND,
                                        "converts %.9g to an integer type that can't hold it",
                                        x.low));
        else if (whole != trunc(x.high))
            undecided(sub, op, lane, "converts", x);
        else
            out->bits[lane] = (is_signed ? (uint64_t)(int64_t)whole : (uint64_t)fabs(whole)) &
                              scalar_all_ones(op->result);
    }
}

void run_integer_to_float(SubgroupRun *sub, const MicroOp *op)
{
    bool is_signed = scalar_info[op->scalar].kind == KIND_SIGNED;
    FOR_EACH_LANE (lane, reg_inherit_bits(sub, op, 1)) {
        uint64_t bits = reg(sub, op->in[0])->bits[lane];
        /* The halves are exact as doubles, though their sum may not be. */
        double upper =
            is_signed ? (double)(scalar_to_signed(op->scalar, bits) >> 32) : (double)(bits >> 32);
        double lower = (uint32_t)(is_signed ? (uint64_t)scalar_to_signed(op->scalar, bits) : bits);
        write_rounded(sub, op, lane,
                      (Interval){sum_towards(upper * 0x1p32, lower, -1),
                                 sum_towards(upper * 0x1p32, lower, 1)});
    }
}
