#include "ir/legal.h"

#include "ir/feed.h"

static Promise least_promise(const Variant *variant)
{
    const Flow *flow = variant->setting.flow;
    Reconvergence rules = binding_reconvergence(&variant->setting);
    Promise least = PROMISE_WHOLE;
    for (unsigned i = 0; i < flow->site_count; i++)
        if (variant->step.sites >> i & 1)
            least = MIN(least, flow->sites[i].promise[rules]);
    return least;
}

static bool always_in_loop(const Variant *variant)
{
    const Flow *flow = variant->setting.flow;
    for (unsigned i = 0; i < flow->site_count; i++)
        if (variant->step.sites >> i & 1 && flow->sites[i].loop_depth == 0)
            return false;
    return true;
}

static bool always_uniform(const Variant *variant)
{
    const Flow *flow = variant->setting.flow;
    for (unsigned i = 0; i < flow->site_count; i++)
        if (variant->step.sites >> i & 1 && !flow->sites[i].uniform[RECONVERGE_DEFAULT])
            return false;
    return true;
}

/* Each lane comes to each site at most once, and then to the end of main(). */
static bool is_single_pass(const Flow *flow)
{
    return flow->all_finish && flow->visit_count == flow->site_count;
}

/* A subgroup's part is one scan, so its lanes must come to a site all at once. */
static bool has_one_part(const Variant *variant)
{
    const Flow *flow = variant->setting.flow;
    return is_single_pass(flow) && !flow_has(flow, NODE_KEYS) &&
           least_promise(variant) != PROMISE_NOTHING;
}

static bool splits_lanes(const Variant *variant)
{
    return case_splits_lanes(
        &(Case){.setting = variant->setting, .steps = &variant->step, .step_count = 1});
}

static bool is_costed(const Variant *variant)
{
    for (Axis axis = AXIS_OPERAND; axis < AXIS_COUNT; axis++)
        if (axis_is_default(axis, variant) == (axis == AXIS_RECORD))
            return false;
    return strcmp(variant->setting.flow->name, "uniform") == 0 &&
           variant->step.operation->data == DATA_COMBINED;
}

static bool counts_lanes(const Step *step)
{
    return step_has_cells(step) && !step_has_operand(step) && step->cells.memory == MEMORY_SHARED &&
           step->cells.address != ADDRESS_VARYING;
}

/* Whether the variant's topic, if it has one, can be asked of it. */
static bool codegen_fits(const Variant *variant)
{
    const Step *step = &variant->step;
    switch (variant->setting.codegen) {
    case CODEGEN_NONE:
        return true;
    case CODEGEN_COST:
        return step->family->language == LANGUAGE_GLSL && is_costed(variant);
    case CODEGEN_SUBTRACT:
        return step->operation->subtracts;
    case CODEGEN_APPEND:
        return counts_lanes(step);
    default:
        return step->family->language == LANGUAGE_GLSL;
    }
}

#define ALLOWS(name, test)                                                                         \
    static bool name(const Variant *variant)                                                       \
    {                                                                                              \
        const Step *step __attribute__((unused)) = &variant->step;                                 \
        const Operation *operation __attribute__((unused)) = step->operation;                      \
        const Setting *setting __attribute__((unused)) = &variant->setting;                        \
        return test;                                                                               \
    }

#define HAS_SCALAR(set) ((set)&SCALAR_BIT(step->type.scalar))

ALLOWS(mode_fits, operation_takes_mode(operation, step->mode))
ALLOWS(scalar_fits, operation_takes_scalar(operation, step->type.scalar))
ALLOWS(width_fits, operation_takes_width(operation, step->type))
ALLOWS(origin_has_use, step->origin == &origins[0] || operation_takes_value(operation))
ALLOWS(origin_fits_type, HAS_SCALAR(step->origin->scalars))
ALLOWS(origin_has_loop, !step->origin->needs_loop || always_in_loop(variant))
ALLOWS(feedback_has_past, !step->origin->feeds_back || setting->flow->visit_count > 1)
ALLOWS(feedback_is_recorded, !step->origin->feeds_back || !setting->bare)
ALLOWS(consumer_has_use, !step->consumer->oracle || operation->result == RESULT_SAME)
ALLOWS(consumer_fits_type, HAS_SCALAR(step->consumer->scalars))
ALLOWS(consumer_is_defined, !step->consumer->crosses_lanes || !operation->partial)
ALLOWS(consumer_meets_same_lanes,
       !step->consumer->crosses_lanes || least_promise(variant) != PROMISE_NOTHING)
ALLOWS(floats_matter, setting->floats == FLOATS_PRESERVED || HAS_SCALAR(FLOATS))
ALLOWS(nan_matters, setting->floats != FLOATS_NAN || step_has_cells(step) ||
                        (operation_compares(operation) && !operation->lowered.code &&
                         operation->kind == OPERATION_LANEWISE))
ALLOWS(nan_arrives, setting->floats != FLOATS_NAN || step->origin->source == SOURCE_LANES ||
                        (step_has_cells(step) && step->origin->carries_infinity))
ALLOWS(flow_is_whole, !operation->whole_subgroups || least_promise(variant) == PROMISE_WHOLE)
ALLOWS(shape_is_whole, !operation->whole_subgroups || shape_can_be_whole(setting->shape))
ALLOWS(shape_is_full, setting->sizing != SIZING_FULL || shape_can_be_whole(setting->shape))
ALLOWS(bare_is_predicted, !setting->bare || least_promise(variant) != PROMISE_NOTHING)
ALLOWS(bare_knows_size, !setting->bare || !sizing_may_vary(setting->sizing))
ALLOWS(address_has_use, step->cells.address == ADDRESS_UNIFORM || step_has_cells(step))
ALLOWS(memory_has_use, step->cells.memory == MEMORY_BUFFER || step_has_cells(step))
ALLOWS(scope_has_use, step->cells.scope == SCOPE_WORKGROUP || step_has_cells(step))
ALLOWS(result_may_go, !step->cells.result_unused || operation->kind == OPERATION_ATOMIC)
ALLOWS(result_shows_order,
       !step->cells.result_unused || operation->access != access_compare_exchange)
ALLOWS(result_is_raw, !step->consumer->oracle || operation->kind == OPERATION_LANEWISE)
ALLOWS(counter_is_shared, !operation->branches || step->cells.address != ADDRESS_VARYING)
ALLOWS(sites_differ, step->cells.address != ADDRESS_SITE || setting->flow->site_count > 1)
ALLOWS(cells_are_read, step->cells.memory == MEMORY_BUFFER || setting->flow->all_finish)
ALLOWS(accesses_are_kept, !setting->bare || !step_has_cells(step) || is_single_pass(setting->flow))
ALLOWS(bare_rejoins, !setting->bare || !splits_lanes(variant))
ALLOWS(barriers_are_uniform,
       operation->kind != OPERATION_WORKGROUP || step_is_deferred(step) || always_uniform(variant))
ALLOWS(parts_are_whole, !step_is_deferred(step) || has_one_part(variant))

#define IN_GLSL (step->family->language == LANGUAGE_GLSL)
ALLOWS(language_has_origin,
       IN_GLSL || (step->origin->source != SOURCE_SPEC && step->origin->source != SOURCE_PUSH))
ALLOWS(language_has_consumer, IN_GLSL || !step->consumer->crosses_lanes)
ALLOWS(language_has_flow, IN_GLSL || !flow_has(setting->flow, NODE_FALLTHROUGH))
ALLOWS(language_has_version, IN_GLSL || !sizing_is_spirv16(setting->sizing))
/* An outside compiler optimizes before the execution mode could be added. */
ALLOWS(language_reconverges, IN_GLSL || setting->reconvergence == RECONVERGE_DEFAULT)

#define ON(axis) AXIS_BIT(AXIS_##axis)
enum { PROMISE_AXES = ON(FLOW) | ON(RECONVERGE) | ON(OPT) };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): rows read best in this order
static const struct {
    AxisSet reads;
    bool (*allows)(const Variant *variant);
    const char *invalid;
    bool only_tidies; /* it stops a case from having two names, and guards nothing */
} rules[] = {
    {ON(OP) | ON(MODE), mode_fits, "the operation has no such mode"},
    {ON(OP) | ON(SCALAR), scalar_fits, "the operation doesn't take that type"},
    {ON(OP) | ON(WIDTH), width_fits, "the operation doesn't take that many components"},
    {ON(OP) | ON(OPERAND), origin_has_use, "the operation's only operand is `varying`"},
    {ON(SCALAR) | ON(OPERAND), origin_fits_type, "that operand doesn't exist for the type"},
    {ON(FLOW) | ON(OPERAND), origin_has_loop, "that operand needs a loop around every `op`"},
    {ON(FLOW) | ON(OPERAND), feedback_has_past, "`fed` needs an earlier result", true},
    {ON(OPERAND) | ON(RECORD), feedback_is_recorded, "`fed` needs every result recorded"},
    {ON(OP) | ON(CONSUMER), consumer_has_use, "a consumer needs a result of the operand's type"},
    {ON(SCALAR) | ON(CONSUMER), consumer_fits_type, "that consumer doesn't take the type"},
    {ON(OP) | ON(CONSUMER), consumer_is_defined, "the consumer would spread undefined values"},
    {ON(CONSUMER) | PROMISE_AXES, consumer_meets_same_lanes,
     "that consumer needs a flow in which it is sure to see the operation's lanes"},
    {ON(SCALAR) | ON(FLOATS), floats_matter, "`floats` applies to floats alone", true},
    {ON(OP) | ON(FLOATS), nan_matters,
     "`floats-nan` is for atomics, and for operations that compare and have a rule for NaN", true},
    {ON(OP) | ON(OPERAND) | ON(FLOATS), nan_arrives, "that operand is never NaN", true},
    {ON(OP) | PROMISE_AXES, flow_is_whole,
     "the operation is undefined unless whole subgroups are sure to reach it together"},
    {ON(OP) | ON(SHAPE), shape_is_whole, "the operation needs a shape made of whole subgroups"},
    {ON(SHAPE) | ON(SIZE), shape_is_full, "`size-full` needs a shape made of whole subgroups"},
    {ON(RECORD) | PROMISE_AXES, bare_is_predicted,
     "a bare case needs a flow in which the active lanes are promised"},
    {ON(RECORD) | ON(SIZE), bare_knows_size, "a bare case doesn't record a varying size"},
    {ON(OPERAND), language_has_origin, "HLSL has no specialization or push constants"},
    {ON(CONSUMER), language_has_consumer, "HLSL has no inclusive scan"},
    {ON(FLOW), language_has_flow, "a case of an HLSL switch can't fall through"},
    {ON(SIZE), language_has_version, "an HLSL compiler chooses its own version of SPIR-V"},
    {ON(RECONVERGE), language_reconverges, "HLSL can't ask for a kind of reconvergence"},
    {ALL_AXES, codegen_fits, "the codegen topic doesn't apply to that case"},
    {ON(OP) | ON(ADDRESS), address_has_use, "`address` applies to atomics and queues alone"},
    {ON(OP) | ON(MEMORY), memory_has_use, "`memory` applies to atomics and queues alone"},
    {ON(OP) | ON(SCOPE), scope_has_use, "`scope` applies to atomics and queues alone"},
    {ON(OP) | ON(RESULT), result_may_go, "`result` applies to atomics alone"},
    {ON(OP) | ON(RESULT), result_shows_order, "only its results show what a compare-exchange did"},
    {ON(OP) | ON(CONSUMER), result_is_raw, "a consumer needs a result from one subgroup alone"},
    {ON(OP) | ON(ADDRESS), counter_is_shared, "one elected atomic serves only one counter"},
    {ON(FLOW) | ON(ADDRESS), sites_differ, "`address-site` needs more than one `op`", true},
    {ON(FLOW) | ON(MEMORY), cells_are_read,
     "shared cells are read after a barrier, which a lane that returns would miss"},
    {ON(OP) | ON(FLOW) | ON(RECORD), accesses_are_kept,
     "a bare case would lose atomics' results in a loop or at a return"},
    {ON(OP) | ON(RECORD) | PROMISE_AXES, bare_rejoins,
     "a bare case needs lanes to rejoin after the operation's own branch"},
    {ON(OP) | ON(FLOW), barriers_are_uniform,
     "the operation has barriers, which the whole workgroup must reach together"},
    {ON(OP) | PROMISE_AXES, parts_are_whole,
     "the operation ends after the flow, which must have no loop or early return, and must promise "
     "the active lanes"},
};

const char *variant_validation_error(const Variant *variant, AxisSet known, AxisSet changed)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if ((rules[i].reads & changed) && !(rules[i].reads & ~known) && !rules[i].allows(variant))
            return rules[i].invalid;
    return NULL;
}

/* The judge passes over a subgroup whose `fed` operands are undefined, and other subgroups' results
 * must not depend on them. */
static bool spreads_undefined(const Case *subject)
{
    bool undefined = false, spreads = false;
    for (const Step *step = subject->steps; step < subject->steps + subject->step_count; step++) {
        undefined |= step_may_feed_undefined(step);
        spreads |= step->origin->feeds_back && step->operation->kind != OPERATION_LANEWISE;
    }
    return undefined && spreads;
}

const char *case_validation_error(const Case *subject)
{
    unsigned push_words = 0;
    bool splits = case_splits_lanes(subject);
    for (size_t s = 0; s < subject->step_count; s++) {
        Variant variant = {subject->setting, subject->steps[s]};
        if (variant.step.family->language != subject->steps[0].family->language)
            return "one shader can't mix GLSL and HLSL";
        if (variant.step.shares_inputs && variant.step.family != subject->steps[0].family)
            return "a step that shares inputs must be of the first step's family";
        if (s > 0 && subject->setting.codegen)
            return "a codegen case has one operation";
        if (!(variant.step.sites & ((1u << subject->setting.flow->site_count) - 1)))
            return "an operation stands at none of the flow's sites";
        for (size_t i = 0; i < COUNT_OF(rules); i++)
            if (!rules[i].only_tidies && !rules[i].allows(&variant))
                return rules[i].invalid;
        if (splits && (variant.step.operation->whole_subgroups || step_is_deferred(&variant.step)))
            return "an operation needs its lanes together, and another's branch may part them";
        push_words += step_push_words(&variant.step);
    }
    if (subject->step_count == 0)
        return "the case has no operation";
    if (spreads_undefined(subject))
        return "`fed` would hand other subgroups a result that may be undefined, such as a float's";
    return push_words > PUSH_WORDS ? "the push constants take more than 128 bytes" : NULL;
}
