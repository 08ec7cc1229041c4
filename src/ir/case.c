#include "ir/case.h"

#include "base/text.h"

bool setting_equal(const Setting *a, const Setting *b)
{
    return a->flow == b->flow && shape_equal(a->shape, b->shape) && a->sizing == b->sizing &&
           a->reconvergence == b->reconvergence && a->live == b->live && a->bare == b->bare &&
           a->optimized == b->optimized && a->floats == b->floats && a->codegen == b->codegen;
}

bool sizing_may_vary(Sizing sizing)
{
    return sizing == SIZING_VARYING || sizing == SIZING_SPIRV16;
}

bool sizing_is_spirv16(Sizing sizing)
{
    return sizing == SIZING_SPIRV16 || sizing == SIZING_SPIRV16_REQUIRED;
}

Reconvergence binding_reconvergence(const Setting *setting)
{
    /* spirv-opt runs before the execution mode is added, and reshapes flow as if it were absent. */
    return setting->optimized ? RECONVERGE_DEFAULT : setting->reconvergence;
}

bool lanes_rejoin(const Setting *setting, unsigned site)
{
    Reconvergence rules = binding_reconvergence(setting);
    return rules == RECONVERGE_MAXIMAL || setting->flow->sites[site].uniform[rules];
}

unsigned step_push_words(const Step *step)
{
    unsigned words_each = scalar_info[step->type.scalar].bits == 64 ? 2 : 1;
    return step->origin->source == SOURCE_PUSH ? words_each * step->type.width : 0;
}

Scalar step_read_scalar(const Step *step)
{
    Scalar scalar = step->type.scalar;
    return step->operation->other_sign ? scalar_with_other_sign(scalar) : scalar;
}

ValueType step_result_type(const Step *step)
{
    return result_type(step->consumer->result, result_type(step->operation->result, step->type));
}

bool step_has_operand(const Step *step)
{
    return step->operation->data != DATA_NONE;
}

bool step_takes_uniform_infinity(const Step *step)
{
    CombinerKind kind = combiner_kind(step->operation->combiner);
    return scalar_is_float(step->type.scalar) && step->origin->carries_infinity &&
           (step_has_cells(step) || (kind != COMBINER_SUM && kind != COMBINER_PRODUCT));
}

bool step_has_other(const Step *step)
{
    return step->operation->takes_other || step->consumer->takes_other;
}

bool step_loads_argument(const Step *step)
{
    return step->cells.address == ADDRESS_VARYING ||
           (step->operation->argument != ARGUMENT_NONE && step->mode.kind != MODE_CONSTANT);
}

bool step_has_cells(const Step *step)
{
    return step->operation->access != NULL;
}

bool step_is_deferred(const Step *step)
{
    return step->operation->spelling.begin != NULL;
}

bool case_is_users_shader(const Case *subject)
{
    return subject->shader && starts_with(subject->name, SHADER_PREFIX);
}

bool case_feeds_back(const Case *subject)
{
    for (size_t i = 0; i < subject->step_count; i++)
        if (subject->steps[i].origin->feeds_back)
            return true;
    return false;
}

bool case_splits_lanes(const Case *subject)
{
    for (const Step *step = subject->steps; step < subject->steps + subject->step_count; step++)
        for (unsigned site = 0; site < subject->setting.flow->site_count; site++)
            if (step->operation->branches && step->sites >> site & 1 &&
                !lanes_rejoin(&subject->setting, site))
                return true;
    return false;
}

bool case_needs_whole_subgroups(const Case *subject)
{
    for (size_t i = 0; i < subject->step_count; i++)
        if (subject->steps[i].operation->whole_subgroups)
            return true;
    return subject->setting.sizing == SIZING_FULL;
}
