/* The statements for a program's steps: before the flow, at each site, and after it. */
#include "shader/generate/step_names.h"

#include "ir/feed.h"

static void define(Writer *writer, ValueType type, const char *name, const char *value)
{
    if (first_time(writer, name))
        write_line(writer, "%s = %s;", new_variable(writer, spell_type(writer, type), name), value);
}

static const char *result_variable(Writer *writer, const PlacedStep *placed, unsigned rank)
{
    return arena_printf(writer->arena, "r%td_%u", placed - writer->program->steps, rank);
}

static bool feeds_back(const Program *program, const PlacedStep *placed)
{
    return case_feeds_back(program->batch.items[placed->case_index]);
}

static void declare_helpers(Writer *writer, const char *helpers, const TemplateNames *names)
{
    char *rest = helpers ? arena_strdup(writer->arena, helpers) : NULL;
    for (const char *section; (section = strsep(&rest, " "));)
        declare_once(writer,
                     template_expand(writer->arena, shader_section(writer->arena, section), names));
}

static bool stands_at(const Writer *writer, const PlacedStep *placed, unsigned site)
{
    return site < writer->program->setting.flow->site_count && placed->step->sites >> site & 1;
}

/* A deferred step's "part" and "reached" variables. */
static const char *site_variable(Writer *writer, const char *name, const PlacedStep *placed,
                                 unsigned site)
{
    return arena_printf(writer->arena, "%s%td_%u", name, placed - writer->program->steps, site);
}

static void prepare_parts(Writer *writer, const PlacedStep *placed, const TemplateNames *names)
{
    const char *type = template_expand(writer->arena, "${function}_part", names);
    for (unsigned site = 0; site < MAX_SITES; site++) {
        if (!stands_at(writer, placed, site))
            continue;
        write_line(writer, "%s = %s;",
                   new_variable(writer, type, site_variable(writer, "part", placed, site)),
                   template_expand(writer->arena, "${function}_idle", names));
        define(writer, (ValueType){SCALAR_BOOL, 1, false},
               site_variable(writer, "reached", placed, site), "false");
    }
}

/* Operands are loaded by every lane, so that inactive lanes hold poison in the very registers that
 * the operation reads. */
static void prepare_step(Writer *writer, const PlacedStep *placed)
{
    Arena *arena = writer->arena;
    const Program *program = writer->program;
    const Step *step = placed->step;
    TemplateNames names;
    set_step_names(writer, placed, &names);
    declare_helpers(writer, placed->spelling->helper, &names);
    if (step_is_deferred(step))
        prepare_parts(writer, placed, &names);
    if (step_has_operand(step) && step->origin->before_flow)
        define(writer, step->type, origin_variable(writer, placed),
               template_expand(arena, step->origin->before_flow, &names));
    for (Role role = ROLE_OTHER; role < ROLE_COUNT; role++) {
        const Input *input = placed->inputs[role];
        if (input)
            define(writer, input->column.type, input_variable(writer, input),
                   spell_load(writer, input->column, "at"));
    }
    if (feeds_back(program, placed))
        define(writer, program->control.type, fed_variable(writer, placed), "0u");
    unsigned ranks = program_keeps_results(program) ? program->setting.flow->rank_count : 0;
    for (unsigned rank = 0; rank < ranks; rank++)
        define(writer, placed->kept.type, result_variable(writer, placed, rank),
               arena_printf(arena, "%s(%s >> %d & 63u)",
                            spell_conversion(writer, placed->kept.type), spell_control(writer),
                            CONTROL_KEPT_SHIFT));
}

static unsigned pressure_words(const Program *program)
{
    return program->setting.live == LIVE_PRESSURE ? PRESSURE_WORDS : 0;
}

void write_before_flow(Writer *writer)
{
    const Program *program = writer->program;
    for (size_t i = 0; i < program->step_count; i++)
        prepare_step(writer, &program->steps[i]);
    /* These come from the output buffer, so no compiler may put the loads off past the flow. */
    for (unsigned word = 0; word < pressure_words(program); word++)
        define(writer, program->pressure.type, arena_printf(writer->arena, "live%u", word),
               spell_output(writer, program->pressure, spell_plane(writer, word)));
    copy_shared_cells(writer, true);
}

static const char *spell_code(Writer *writer, const PlacedStep *placed, unsigned site,
                              const char *code)
{
    Arena *arena = writer->arena;
    const Step *step = placed->step;
    TemplateNames names;
    set_step_names(writer, placed, &names);
    template_set(&names, "part", site_variable(writer, "part", placed, site));
    if (step_has_cells(step))
        template_set(&names, "address", spell_address(writer, placed, site));
    const char *operand =
        template_expand(arena, step->origin->at_site ? step->origin->at_site : "${v}", &names);
    bool split = placed->spelling->by_component && step->type.width > 1;
    const char *parts[MAX_COMPONENTS] = {""};
    for (unsigned c = 0; c < (split ? step->type.width : 1); c++) {
        template_set(&names, "x",
                     split ? arena_printf(arena, "%s.%c", operand, "xyzw"[c]) : operand);
        parts[c] = template_expand(arena, code, &names);
    }
    template_set(&names, "r",
                 split
                     ? spell_vector(writer, result_type(step->operation->result, step->type), parts)
                     : parts[0]);
    return template_expand(arena, step->consumer->code, &names);
}

const char *spell_operation(Writer *writer, const PlacedStep *placed, unsigned site)
{
    return spell_code(writer, placed, site, placed->spelling->code);
}

static void write_result(Writer *writer, const PlacedStep *placed, const Site *site,
                         const char *index, const char *result)
{
    const Program *program = writer->program;
    ValueType type = step_result_type(placed->step);
    bool feeds = feeds_back(program, placed) && step_feeds(placed->step);
    if (program_keeps_results(program)) {
        const char *variable = result_variable(writer, placed, site->rank);
        write_line(writer, "%s = %s;", variable, result);
        result = variable;
    } else if (feeds) {
        const char *variable = result_variable(writer, placed, site->first_visit);
        define(writer, type, variable, result);
        result = variable;
    }
    if (feeds)
        clear_undefined_result(writer, placed, result);
    if (!program->setting.bare)
        write_store(writer, placed->result, index, result);
    if (feeds)
        feed_result(writer, placed, result);
}

static void write_step(Writer *writer, const PlacedStep *placed, unsigned site, const char *index)
{
    const Spelling *spelling = placed->spelling;
    if (spelling->begin) {
        write_line(writer, "%s = %s;", site_variable(writer, "part", placed, site),
                   spell_code(writer, placed, site, spelling->begin));
        write_line(writer, "%s = true;", site_variable(writer, "reached", placed, site));
        return;
    }
    const char *result = spell_operation(writer, placed, site);
    if (placed->step->cells.result_unused) {
        write_line(writer, "%s;", result);
        result = spell_literal(writer, placed->step->type.scalar, 0);
    }
    write_result(writer, placed, &writer->program->setting.flow->sites[site], index, result);
}

static void finish_deferred_step(Writer *writer, const PlacedStep *placed, unsigned site_number)
{
    const Site *site = &writer->program->setting.flow->sites[site_number];
    const char *result = site_variable(writer, "whole", placed, site_number);
    define(writer, step_result_type(placed->step), result,
           spell_operation(writer, placed, site_number));
    write_line(writer, "if (%s) {", site_variable(writer, "reached", placed, site_number));
    writer->indent++;
    write_result(writer, placed, site, spell_plane(writer, site->first_visit), result);
    writer->indent--;
    write_line(writer, "}");
}

static void write_ballot(Writer *writer, Column column, const char *index)
{
    static const char *const ballots[] = {"subgroupBallot(true).x", "subgroupBallot(true).xy", "",
                                          "subgroupBallot(true)"};
    if (!writer->program->setting.bare)
        write_store(writer, column, index, ballots[column.type.width - 1]);
}

/* The two ballots see the lanes that the operations see, unless case_splits_lanes. */
void write_site(Writer *writer, unsigned site_number)
{
    const Program *program = writer->program;
    const Site *site = &program->setting.flow->sites[site_number];
    const char *index = spell_plane(writer, site->first_visit);
    unsigned plane_step = site->visit_count * program->invocations;
    for (unsigned depth = 0; depth < site->loop_depth; depth++)
        index =
            arena_printf(writer->arena, "%s + i%u * %uu", index, depth, plane_step /= LOOP_TRIPS);
    write_ballot(writer, program->before, index);
    for (size_t i = 0; i < program->step_count; i++)
        if (stands_at(writer, &program->steps[i], site_number))
            write_step(writer, &program->steps[i], site_number, index);
    write_ballot(writer, program->after, index);
}

void write_after_flow(Writer *writer)
{
    const Program *program = writer->program;
    copy_shared_cells(writer, false);
    for (size_t i = 0; i < program->step_count; i++)
        for (unsigned site = 0; step_is_deferred(program->steps[i].step) && site < MAX_SITES;
             site++)
            if (stands_at(writer, &program->steps[i], site))
                finish_deferred_step(writer, &program->steps[i], site);
    for (size_t i = 0; program_keeps_results(program) && i < program->step_count; i++) {
        const PlacedStep *placed = &program->steps[i];
        for (unsigned rank = 0; rank < program->setting.flow->rank_count; rank++)
            write_store(writer, placed->kept, spell_plane(writer, rank),
                        result_variable(writer, placed, rank));
        if (step_keeps_operand(program, placed->step))
            write_store(writer, placed->kept_operand, "id", origin_variable(writer, placed));
    }
    for (unsigned word = 0; word < pressure_words(program); word++)
        write_store(writer, program->pressure, spell_plane(writer, word),
                    arena_printf(writer->arena, "live%u ^ %s", word, spell_control(writer)));
}
