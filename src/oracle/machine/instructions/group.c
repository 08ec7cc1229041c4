#include "oracle/machine/instructions/group.h"

#include "oracle/machine/datum.h"
#include "oracle/machine/floats/interval.h"
#include "oracle/machine/floats/scan.h"
#include "oracle/machine/run/flow.h"
#include "oracle/operations/oracles.h"

typedef struct {
    SubgroupRun *sub;
    const MicroOp *op;
    const GroupInstruction *group;
    Tangle tangle;
    Expected *expected;
    const char *rule;
    uint32_t arguments[MAX_LANES];
} GroupCall;

static Reg *result_reg(const GroupCall *call, unsigned component)
{
    return reg(call->sub, call->group->results[component]);
}

static Reg *operand_reg(const GroupCall *call, unsigned component)
{
    return reg(call->sub, call->group->operands[component]);
}

static void ask(GroupCall *call, const Tangle *tangle)
{
    expected_reset(call->expected);
    call->group->expect(tangle, call->expected);
    call->rule = call->rule ? call->rule : call->expected->rule;
}

static void spoil_results(const GroupCall *call, LaneMask lanes, RemarkId why)
{
    for (unsigned c = 0; c < call->group->type.width; c++)
        reg_make_unspecified(call->sub, result_reg(call, c), lanes & ~result_reg(call, c)->open,
                             why);
}

/* What is open or advisory in the lanes `from` of `in` is so in the lanes `to` of `out`. */
static void spread(const GroupCall *call, Reg *in, LaneMask from, Reg *out, LaneMask to)
{
    LaneMask inexact = (in->open | in->ranged) & from;
    if (inexact)
        reg_make_unspecified(call->sub, out, to & ~out->open,
                             reg_why_inexact(call->sub, call->op, in, lanes_first(inexact)));
    if (in->advisory & from)
        reg_advise(out, to, in->advice);
}

static void spread_to_own_lanes(const GroupCall *call, Reg *in)
{
    FOR_EACH_LANE (lane, (in->open | in->ranged | in->advisory) & call->tangle.active)
        for (unsigned c = 0; c < call->group->type.width; c++)
            spread(call, in, lane_bit(lane), result_reg(call, c), lane_bit(lane));
}

static void load_operands(GroupCall *call, unsigned first, unsigned count)
{
    for (unsigned c = 0; c < count; c++)
        memcpy(call->sub->state->operand.at[c], operand_reg(call, first + c)->bits,
               call->sub->size * sizeof(uint64_t));
}

static void store_result(GroupCall *call, unsigned component, unsigned from)
{
    Reg *out = result_reg(call, component);
    reg_make_exact(out, call->tangle.active);
    FOR_EACH_LANE (lane, call->tangle.active)
        out->bits[lane] = call->expected->value.at[from][lane];
}

static void take_advice(GroupCall *call, unsigned component)
{
    if (call->expected->advisory[0])
        reg_advise(result_reg(call, component), call->expected->advisory[0],
                   remark(call->sub->state, call->op->site, REMARK_UNSETTLED,
                          "gives the first lane an identity that is not promised. %s",
                          call->expected->advice));
}

/* A move is found out by moving each lane's number. 0 stands for a value of zero. */
enum { FIRST_OWN = 1, FIRST_OTHER = FIRST_OWN + MAX_LANES };

static RemarkId remark_on_source(GroupCall *call, Tangle numbers, unsigned lane)
{
    MachineState *state = call->sub->state;
    RemarkId known = remark_made(state, call->op->site, REMARK_INACTIVE_LANE);
    if (known)
        return known;
    numbers.active = lanes_below(numbers.size);
    ask(call, &numbers);
    if (lanes_have(call->expected->undefined[0], lane))
        return remark(state, call->op->site, REMARK_INACTIVE_LANE,
                      "reads beyond the subgroup's %u lanes, in lane %u", numbers.size, lane);
    return remark(state, call->op->site, REMARK_INACTIVE_LANE, "reads lane %u, which is inactive",
                  (unsigned)call->expected->value.at[0][lane] - FIRST_OWN);
}

/* The AMD instructions may flush denormals, and keep no NaN, infinity or sign of zero (Env). */
static Datum moved_by_amd(const GroupCall *call, Datum datum)
{
    Scalar scalar = call->group->type.scalar;
    if (!scalar_is_float(scalar) || datum.certainty == VALUE_UNSPECIFIED)
        return datum;
    datum.high = datum.certainty == VALUE_RANGE ? datum.high : datum.bits;
    Interval x = {float_to_double(scalar, datum.bits), float_to_double(scalar, datum.high)};
    allow_flushing((FloatRules){scalar}, &x);
    datum = (Datum){float_from_double(scalar, x.low), float_from_double(scalar, x.high),
                    VALUE_RANGE, datum.advice};
    return datum_as_bits(call->sub->state, call->op->site, scalar, false, datum);
}

static void move_component(GroupCall *call, unsigned c, LaneMask lanes)
{
    SubgroupRun *sub = call->sub;
    const GroupInstruction *group = call->group;
    const uint64_t *sources = call->expected->value.at[0];
    Reg *in = operand_reg(call, c), *out = result_reg(call, c);
    bool amd = group->flags & GROUP_AMD_FLOATS;
    reg_make_exact(out, call->tangle.active);
    if (!amd && !((in->open | in->ranged | in->advisory) & call->tangle.active)) {
        FOR_EACH_LANE (lane, lanes)
            out->bits[lane] = in->bits[sources[lane] - FIRST_OWN];
        return;
    }
    FOR_EACH_LANE (lane, lanes) {
        unsigned source = (unsigned)sources[lane];
        Datum datum = source >= FIRST_OTHER ? reg_get(sub, reg(sub, group->other[c]), lane)
                      : source              ? reg_get(sub, in, source - FIRST_OWN)
                                            : exact_datum(0);
        reg_set(sub, out, lane, amd ? moved_by_amd(call, datum) : datum);
    }
}

static void run_move(GroupCall *call)
{
    MachineState *state = call->sub->state;
    Tangle numbers = call->tangle;
    numbers.type = (ValueType){SCALAR_U32, 1};
    for (unsigned lane = 0; lane < numbers.size; lane++) {
        state->operand.at[0][lane] = FIRST_OWN + lane;
        state->other.at[0][lane] = FIRST_OTHER + lane;
    }
    ask(call, &numbers);
    LaneMask undefined = call->expected->undefined[0];
    for (unsigned c = 0; c < call->group->type.width; c++)
        move_component(call, c, numbers.active & ~undefined);
    if (!call->group->has_argument && !undefined)
        return;
    Reg *argument = reg(call->sub, call->group->argument);
    spread_to_own_lanes(call, argument);
    if (undefined &= ~(argument->open | argument->ranged))
        spoil_results(call, undefined, remark_on_source(call, numbers, lanes_first(undefined)));
}

/* The lanes whose scan takes in one of these, by a scan of that very question. */
static LaneMask lanes_reached(GroupCall *call, LaneMask from)
{
    Tangle flags = call->tangle;
    LaneMask reached = 0;
    flags.type = (ValueType){SCALAR_BOOL, 1};
    flags.combiner = COMBINE_OR;
    FOR_EACH_LANE (lane, flags.active)
        call->sub->state->operand.at[0][lane] = lanes_have(from, lane);
    ask(call, &flags);
    COLLECT_LANES(reached, lane, flags.active, call->expected->value.at[0][lane])
    return reached;
}

/* An exclusive scan leaves a lane's own operand out of the result. But it is still an operand, and
 * a NaN or an infinity there gives an undefined value unless a float control covers it (Env). */
static void advise_on_own_special(GroupCall *call, unsigned c, const Datum *operands)
{
    const Tangle *tangle = &call->tangle;
    LaneMask special = 0;
    if (tangle->mode.kind != MODE_EXCLUSIVE ||
        (tangle->floats_preserved && combiner_kind(tangle->combiner) == COMBINER_EXTREME))
        return;
    COLLECT_LANES(special, lane, tangle->active,
                  operands[lane].certainty == VALUE_UNSPECIFIED ||
                      !isfinite(float_to_double(tangle->type.scalar, operands[lane].bits)))
    if (special)
        reg_advise(result_reg(call, c), special,
                   remark(call->sub->state, call->op->site, REMARK_UNSETTLED,
                          "may have a NaN or an infinity as the operand of the lane itself"));
}

static void scan_float_component(GroupCall *call, unsigned c)
{
    SubgroupRun *sub = call->sub;
    Datum operands[MAX_LANES], results[MAX_LANES];
    FOR_EACH_LANE (lane, sub->active)
        operands[lane] = reg_get(sub, operand_reg(call, c), lane);
    scan_float_datums(sub->state, call->op->site,
                      &(FloatScan){call->group->expect, call->tangle, operands}, results);
    call->rule = call->expected->rule;
    FOR_EACH_LANE (lane, sub->active)
        reg_set(sub, result_reg(call, c), lane, results[lane]);
    advise_on_own_special(call, c, operands);
}

static void run_scan(GroupCall *call)
{
    LaneMask active = call->tangle.active;
    bool is_float = scalar_is_float(call->tangle.type.scalar);
    call->tangle.type.width = 1;
    for (unsigned c = 0; c < call->group->type.width; c++) {
        Reg *in = operand_reg(call, c), *out = result_reg(call, c);
        if (is_float) {
            scan_float_component(call, c);
        } else {
            load_operands(call, c, 1);
            ask(call, &call->tangle);
            store_result(call, c, 0);
        }
        take_advice(call, c);
        LaneMask open = (in->open | (is_float ? 0 : in->ranged)) & active;
        if (open)
            spread(call, in, open, out, lanes_reached(call, open));
        if (in->advisory & active)
            reg_advise(out, lanes_reached(call, in->advisory & active), in->advice);
    }
}

/* Either zero is one value to a vote, since floats are compared as numbers. */
static LaneMask lanes_of_one_number(const GroupCall *call, Reg *in)
{
    Scalar scalar = call->tangle.type.scalar;
    LaneMask single = 0;
    COLLECT_LANES(single, lane, scalar_is_float(scalar) ? in->ranged & call->tangle.active : 0,
                  !(float_to_double(scalar, in->bits[lane]) <
                    float_to_double(scalar, reg_high(call->sub, in)[lane])))
    return single;
}

static void answer_plainly(GroupCall *call, const Tangle *tangle)
{
    load_operands(call, 0, call->group->operand_type.width);
    ask(call, tangle);
    for (unsigned c = 0; c < call->group->type.width; c++)
        store_result(call, c, c);
}

static void spoil_undefined(GroupCall *call, const char *text)
{
    if (call->expected->undefined[0] & call->tangle.active)
        spoil_results(call, call->expected->undefined[0] & call->tangle.active,
                      remark(call->sub->state, call->op->site, REMARK_OPERAND, "%s", text));
}

static void run_vote(GroupCall *call)
{
    const GroupInstruction *group = call->group;
    LaneMask active = call->tangle.active;
    answer_plainly(call, &call->tangle);
    for (unsigned c = 0; c < group->type.width; c++)
        for (unsigned i = 0; i < group->operand_type.width; i++) {
            Reg *in = operand_reg(call, i);
            LaneMask from = group->form == GROUP_BALLOT ? (LaneMask)UINT32_MAX << 32 * c & active
                                                        : active & ~lanes_of_one_number(call, in);
            spread(call, in, from, result_reg(call, c), active);
            if (group->form == GROUP_VOTE && in->advisory & active)
                reg_advise(result_reg(call, c), active, in->advice);
        }
    spoil_undefined(call,
                    "compares floats whose equality is open: NaN, infinite, zero or denormal");
}

/* Whether the bits of inactive lanes count is unsettled: GLSL says so, but SPIR-V speaks of the
 * tangle. They are counted here, and where that matters the result is advisory. */
static void run_own(GroupCall *call)
{
    const GroupInstruction *group = call->group;
    Tangle all = call->tangle;
    all.active = group->form == GROUP_BITS ? lanes_below(all.size) : all.active;
    answer_plainly(call, &all);
    for (unsigned c = 0; c < group->operand_type.width && 32 * c < all.size; c++)
        spread_to_own_lanes(call, operand_reg(call, c));
    if (group->has_argument)
        spread_to_own_lanes(call, reg(call->sub, group->argument));
    spoil_undefined(call, "asks for a bit that the ballot doesn't have");
    if (all.active == call->tangle.active)
        return;
    Reg *out = result_reg(call, 0);
    ask(call, &call->tangle);
    LaneMask differing = call->expected->undefined[0];
    COLLECT_LANES(differing, lane, call->tangle.active,
                  out->bits[lane] != call->expected->value.at[0][lane])
    if (differing &= ~out->open)
        reg_advise(out, differing,
                   remark(call->sub->state, call->op->site, REMARK_UNSETTLED,
                          "reads a ballot's bits for inactive lanes, which GLSL counts but SPIR-V "
                          "may not"));
}

/* Only exact values can be seen to differ. */
static bool varies(const GroupCall *call, const uint32_t *registers, unsigned count)
{
    LaneMask differing = 0;
    for (unsigned c = 0; c < count; c++) {
        Reg *r = reg(call->sub, registers[c]);
        LaneMask exact = call->tangle.active & ~r->open & ~r->ranged & ~call->sub->unsure;
        uint64_t first = exact ? r->bits[lanes_first(exact)] : 0;
        COLLECT_LANES(differing, lane, exact, r->bits[lane] != first)
    }
    return differing != 0;
}

/* Returns false if its behaviour is undefined (SPV 3.3.21 and 3.3.24). */
static bool check_use(const GroupCall *call)
{
    const GroupInstruction *group = call->group;
    MachineState *state = call->sub->state;
    unsigned cluster = group->mode.kind == MODE_CLUSTERED ? group->mode.number[0] : 1;
    RemarkId why = 0;
    if (!cluster || cluster & (cluster - 1) || cluster > call->sub->size)
        why = remark(state, call->op->site, REMARK_UNDEFINED,
                     "has clusters of %u lanes, in a subgroup of %u", cluster, call->sub->size);
    else if (group->flags & GROUP_WHOLE_SUBGROUP && call->sub->active != call->sub->present)
        why = remark(state, call->op->site, REMARK_UNDEFINED,
                     "needs the whole subgroup, but lane %u is inactive",
                     lanes_first(call->sub->present & ~call->sub->active));
    else if ((group->flags & GROUP_UNIFORM_ARGUMENT && varies(call, &group->argument, 1)) ||
             (group->flags & GROUP_UNIFORM_OPERAND &&
              varies(call, group->operands, group->operand_type.width)))
        why = remark(state, call->op->site, REMARK_UNDEFINED,
                     "needs an operand that is the same in all active lanes, but it differs");
    if (why)
        stop_run(state, why);
    return !why;
}

static LaneMask partition_of(const GroupCall *call, unsigned lane)
{
    LaneMask members = 0;
    for (unsigned word = 0; word < 4; word++)
        members |= (LaneMask)(uint32_t)reg(call->sub, call->group->other[word])->bits[lane]
                   << 32 * word;
    return members & call->tangle.active;
}

/* Each lane's ballot must hold itself, and be that of all its members
 * (SPV_NV_shader_subgroup_partitioned). A subset's key is its first lane. */
static bool read_partitions(GroupCall *call)
{
    bool valid = true;
    FOR_EACH_LANE (lane, call->tangle.active) {
        LaneMask members = partition_of(call, lane);
        call->arguments[lane] = lanes_first(members | lane_bit(lane));
        valid &= lanes_have(members, lane);
        FOR_EACH_LANE (member, members)
            valid &= partition_of(call, member) == members;
    }
    return valid;
}

static void read_arguments(GroupCall *call)
{
    const uint64_t *bits = reg(call->sub, call->group->argument)->bits;
    for (unsigned lane = 0; lane < call->sub->size; lane++)
        call->arguments[lane] = (uint32_t)MIN(bits[lane], UINT32_MAX);
}

/* What holds for the whole tangle, whatever the form. */
static void spread_over_tangle(GroupCall *call, bool well_formed)
{
    SubgroupRun *sub = call->sub;
    const GroupInstruction *group = call->group;
    if (!well_formed)
        spoil_results(call, sub->active,
                      remark(sub->state, call->op->site, REMARK_OPERAND, "%s",
                             group->flags & GROUP_PARTITIONED
                                 ? "has ballots that are no partition of the active lanes"
                                 : "needs operands that are the same in all active lanes"));
    bool shares_argument = group->flags & (GROUP_UNIFORM_ARGUMENT | GROUP_NEEDS_UNIFORM);
    RemarkId reliance = group->form == GROUP_OWN ? 0 : flow_reliance(sub, call->op);
    for (unsigned c = 0; c < group->type.width; c++) {
        Reg *out = result_reg(call, c);
        for (unsigned word = 0; group->flags & GROUP_PARTITIONED && word < 4; word++)
            spread(call, reg(sub, group->other[word]), sub->active, out, sub->active);
        if (shares_argument)
            spread(call, reg(sub, group->argument), sub->active, out, sub->active);
        if (reliance)
            reg_advise(out, sub->active, reliance);
    }
    LaneMask unsure = sub->active & sub->unsure;
    if (unsure && group->form != GROUP_OWN)
        spoil_results(call, sub->active, sub->lanes[lanes_first(unsure)].doubt);
}

static void trace(const GroupCall *call)
{
    SubgroupRun *sub = call->sub;
    const GroupInstruction *group = call->group;
    const MachineRecording *recording = sub->state->dispatch.recording;
    FOR_EACH_LANE (lane, sub->active)
        sub->lanes[lane].subgroup_operations++;
    if (recording && recording->has_subgroup_operations)
        replay_check_operation(sub, call->op,
                               &(TracedOperation){group->id, call->rule, group->type,
                                                  group->operand_type, group->results,
                                                  group->operands,
                                                  group->has_argument ? &group->argument : NULL});
}

void run_group(SubgroupRun *sub, const MicroOp *op)
{
    static void (*const forms[])(GroupCall *) = {
        [GROUP_MOVE] = run_move, [GROUP_SCAN] = run_scan, [GROUP_BALLOT] = run_vote,
        [GROUP_VOTE] = run_vote, [GROUP_BITS] = run_own,  [GROUP_OWN] = run_own,
    };
    const GroupInstruction *group = op->detail;
    MachineState *state = sub->state;
    GroupCall call;
    call.sub = sub;
    call.op = op;
    call.group = group;
    call.expected = &state->expected;
    call.rule = NULL;
    call.tangle =
        (Tangle){group->operand_type, group->combiner,
                 group->mode,         state->machine->floats[group->operand_type.scalar].specials,
                 sub->size,           sub->active,
                 &state->operand,     &state->other,
                 call.arguments};
    if (!check_use(&call))
        return;
    read_arguments(&call);
    bool well_formed = !(group->flags & GROUP_PARTITIONED) || read_partitions(&call);
    if (group->flags & GROUP_NEEDS_UNIFORM)
        well_formed = !varies(&call, &group->argument, 1) &&
                      !varies(&call, group->other, group->has_other ? group->type.width : 0);
    forms[group->form](&call);
    spread_over_tangle(&call, well_formed);
    trace(&call);
}
