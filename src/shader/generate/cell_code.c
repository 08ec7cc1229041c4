/* The memory cells of atomic operations, laid out as ir/cells.h says. */
#include "shader/generate/step_names.h"

#include "base/spirv.h"
#include "ir/cells.h"
#include "oracle/operations/oracles.h"

static const char *cell_name(Writer *writer, const PlacedStep *placed)
{
    return arena_printf(writer->arena, "cell%td", placed - writer->program->steps);
}

/* A cell in the buffer, by its index among the workgroup's own. */
static const char *spell_buffer_cell(Writer *writer, const PlacedStep *placed, const char *index)
{
    size_t stride = first_cell(writer->program, placed->step, 1, 0);
    if (stride)
        index = arena_printf(writer->arena, "gl_WorkGroupID.x * %zuu + %s", stride, index);
    return spell_output(writer, placed->cells, index);
}

/* Defines the macro that gives a lane's cell from its address. */
static void declare_cells(Writer *writer, const PlacedStep *placed)
{
    Arena *arena = writer->arena;
    const Step *step = placed->step;
    const char *name = cell_name(writer, placed), *cell;
    const char *index =
        step->cells.scope == SCOPE_SUBGROUP
            ? arena_printf(arena, "gl_SubgroupID * %uu + (address)", step_addresses(step))
            : "(address)";
    if (step->cells.memory == MEMORY_SHARED) {
        declare_once(writer, arena_printf(arena, "shared %s shared_%s[%zu];\n",
                                          spell_type(writer, step->type), name,
                                          first_cell(writer->program, step, 1, 0)));
        cell = arena_printf(arena, "shared_%s[%s]", name, index);
    } else {
        cell = spell_buffer_cell(writer, placed, index);
    }
    declare_once(writer, arena_printf(arena, "#define %s(address) %s\n", name, cell));
}

static const char *spell_atomic_needs(Arena *arena, const Step *step)
{
    static const SpvCapability sums[] = {SpvCapabilityAtomicFloat16AddEXT,
                                         SpvCapabilityAtomicFloat32AddEXT,
                                         SpvCapabilityAtomicFloat64AddEXT};
    static const SpvCapability extremes[] = {SpvCapabilityAtomicFloat16MinMaxEXT,
                                             SpvCapabilityAtomicFloat32MinMaxEXT,
                                             SpvCapabilityAtomicFloat64MinMaxEXT};
    unsigned bits = scalar_info[step->type.scalar].bits;
    bool is_float = scalar_is_float(step->type.scalar),
         sum = step->operation->combiner == COMBINE_ADD;
    if (!is_float || step->operation->combiner == COMBINE_NONE)
        return arena_printf(arena, "capabilities = [%d]",
                            !is_float && bits == 64 ? SpvCapabilityInt64Atomics
                                                    : SpvCapabilityShader);
    return arena_printf(
        arena, "extensions = [\"SPV_EXT_shader_atomic_float_%s\"%s], capabilities = [%d]",
        sum ? "add" : "min_max", sum && bits == 16 ? ", \"SPV_EXT_shader_atomic_float16_add\"" : "",
        (sum ? sums : extremes)[bits / 32]);
}

void set_cell_names(Writer *writer, const PlacedStep *placed, TemplateNames *names)
{
    static const SpvScope scopes[] = {[SCOPE_DEVICE] = SpvScopeDevice,
                                      [SCOPE_WORKGROUP] = SpvScopeWorkgroup,
                                      [SCOPE_SUBGROUP] = SpvScopeSubgroup};
    const Step *step = placed->step;
    declare_cells(writer, placed);
    template_set(names, "cell", cell_name(writer, placed));
    template_set_number(writer->arena, names, "scope", scopes[step->cells.scope]);
    template_set(names, "atomic_needs", spell_atomic_needs(writer->arena, step));
    template_set(names, "not_rejoined", arena_printf(writer->arena, "%#xu", QUEUE_NOT_REJOINED));
}

const char *spell_address(Writer *writer, const PlacedStep *placed, unsigned site)
{
    if (placed->step->cells.address != ADDRESS_VARYING)
        return arena_printf(writer->arena, "%uu", cell_address(placed->step, site, 0));
    return arena_printf(writer->arena, "%s %% %du",
                        input_variable(writer, placed->inputs[ROLE_ARGUMENT]), CELL_CHOICES);
}

/* Each invocation copies one cell, as often as it takes. */
static void copy_cells(Writer *writer, const PlacedStep *placed, bool inwards)
{
    size_t count = first_cell(writer->program, placed->step, 1, 0);
    for (size_t done = 0; done < count; done += writer->program->group_invocations) {
        const char *index = arena_printf(writer->arena, "%zuu + gl_LocalInvocationIndex", done);
        const char *buffer = spell_buffer_cell(writer, placed, index);
        const char *shared =
            arena_printf(writer->arena, "shared_%s[%s]", cell_name(writer, placed), index);
        write_line(writer, "if (%s < %zuu)", index, count);
        write_line(writer, "    %s = %s;", inwards ? shared : buffer, inwards ? buffer : shared);
    }
}

void copy_shared_cells(Writer *writer, bool inwards)
{
    const Program *program = writer->program;
    bool any = false;
    for (size_t i = 0; i < program->step_count; i++) {
        if (program->steps[i].step->cells.memory != MEMORY_SHARED)
            continue;
        if (!any && !inwards)
            write_line(writer, "barrier();");
        copy_cells(writer, &program->steps[i], inwards);
        any = true;
    }
    if (any && inwards)
        write_line(writer, "barrier();");
}
