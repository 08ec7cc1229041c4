#include "fuzz/cause.h"

#include "cases/axes.h"
#include "cases/case_name.h"
#include "fuzz/dataflow_name.h"
#include "reduce/edits.h"
#include "results/results_file.h"

static bool is_one_branch(const Flow *flow)
{
    const FlowNode *root = flow->root;
    return root->kind == NODE_IF && root->condition == condition_named("mask") && !root->next &&
           flow->site_count == 1 && root->arms[0] && root->arms[0]->kind == NODE_SITE &&
           !root->arms[0]->next && !root->arms[1];
}

static const char *flow_label(Arena *arena, const Flow *flow)
{
    if (flow_is_straight(flow))
        return "uniform";
    if (is_one_branch(flow))
        return "branch";
    Text label = {0};
    for (NodeKind kind = NODE_IF; kind < NODE_KIND_COUNT; kind++)
        if (flow_has(flow, kind))
            text_printf(&label, "%s-", node_names[kind]);
    text_add(&label, "flow");
    return text_finish(&label, arena);
}

static const char *step_name(Arena *arena, const Step *step, Setting setting, const char *flow_name)
{
    Flow flow = {.name = flow_name};
    setting.flow = &flow;
    return variant_name(arena, &(Variant){setting, *step});
}

const char *cause_name(Arena *arena, const Case *smallest)
{
    if (smallest->shader)
        return dataflow_name(arena, smallest);
    Setting setting = smallest->setting;
    Text name = {0};
    for (size_t s = 0; s < smallest->step_count; s++)
        text_printf(
            &name, "%s%s", s ? "+" : "",
            step_name(arena, &smallest->steps[s], setting, flow_label(arena, setting.flow)));
    return text_finish(&name, arena);
}

/* Nearly every flow has these two. */
static unsigned telling_kinds(const Flow *flow)
{
    return flow->kinds & ~(1u << NODE_SITE | 1u << NODE_IF);
}

/* Coarser than the name, since one fault spans bit widths, modes and all of a family's combiners.
 */
static const char *cause_key(Arena *arena, const Case *smallest)
{
    if (smallest->shader) {
        char *name = arena_strdup(arena, dataflow_name(arena, smallest));
        *strchr(strchr(name, '.') + 1, '.') = '\0';
        return name;
    }
    Text key = {0};
    text_printf(&key, "%u", telling_kinds(smallest->setting.flow));
    for (const Step *step = smallest->steps; step < smallest->steps + smallest->step_count; step++)
        text_printf(&key, " %s %s %d %d %d %d", step->family->name,
                    step->operation->combiner ? "" : step->operation->name,
                    step->origin->source != SOURCE_LANES, step->consumer->oracle != NULL,
                    step->type.width > 1, scalar_is_float(step->type.scalar));
    return text_finish(&key, arena);
}

/* Marks the result as that of a case with this name would be. */
static bool is_known_as(const FuzzCauses *causes, const char *name, CaseResult *result)
{
    Expectations *expectations = causes->expectations;
    CaseResult named = {name, result->verdict, result->worst_size, .size_count = 1};
    named.sizes[0] = (SizeResult){result->worst_size, result->verdict.status,
                                  .symptoms = result->verdict.symptoms};
    known_bugs_mark(&expectations->bugs, expectations->files.strict ? STRICT_VETO : NULL, &named);
    result->known = named.known || known_find(&expectations->known, name, result->worst_size,
                                              result->verdict.status);
    result->bugs = named.bugs;
    if (named.known || named.resembles.count)
        result->resembles = named.resembles;
    return result->known;
}

/* Where several steps are needed, a bug of one of them counts only if the flow matters too. */
static CaseResult marked_result(const FuzzCauses *causes, Arena *arena, const char *program,
                                const FailingCase *smallest)
{
    const Case *subject = smallest->subject;
    CaseResult result = smallest->result;
    if (subject->shader) {
        is_known_as(causes, dataflow_name(arena, subject), &result);
        return result;
    }
    const Flow *flow = subject->setting.flow;
    const char *label = flow_label(arena, flow);
    bool flow_matters = !flow_is_straight(flow) && !is_one_branch(flow);
    for (size_t s = 0; s < subject->step_count; s++)
        if ((subject->step_count == 1 || flow_matters) &&
            is_known_as(causes, step_name(arena, &subject->steps[s], subject->setting, label),
                        &result))
            return result;
    is_known_as(causes, program, &result);
    return result;
}

static FuzzCause *find_cause(FuzzCauses *causes, const char *key, const CaseResult *result)
{
    for (size_t i = 0; i < causes->count; i++) {
        FuzzCause *each = &causes->items[i];
        if (strcmp(each->key, key) == 0 && each->known == result->known &&
            (result->bugs.count || same_failure(&each->smallest.result.verdict, &result->verdict)))
            return each;
    }
    return NULL;
}

const FuzzCause *causes_add(FuzzCauses *causes, const char *program, const FailingCase *smallest)
{
    Arena scratch = {0}, *arena = &causes->arena;
    const char *name = cause_name(&scratch, smallest->subject);
    CaseResult result = marked_result(causes, &scratch, program, smallest);
    const char *key = result.bugs.count ? "" : cause_key(&scratch, smallest->subject);
    for (size_t i = 0; i < result.bugs.count; i++)
        key = arena_printf(&scratch, "%s %s", key, result.bugs.items[i].id);
    name_set_intern(arena, &causes->names, name);
    FuzzCause *cause = find_cause(causes, key, &result);
    if (!cause) {
        cause = ARENA_PUSH(arena, causes->items, causes->count);
        *cause =
            (FuzzCause){arena_strdup(arena, key),
                        arena_strdup(arena, name),
                        {draft_of(arena, smallest->subject).subject, result_copy(arena, &result)},
                        arena_strdup(arena, program),
                        .known = result.known};
    }
    cause->count++;
    arena_free(&scratch);
    return cause;
}

static bool is_listed(const Expectations *expectations, const char *name, const DeviceCaps *caps)
{
    for (unsigned size = caps->min_size; size <= caps->max_size; size *= 2)
        for (Status status = STATUS_FLAKE; status < STATUS_COUNT; status++)
            if (known_find(&expectations->known, name, size, status))
                return true;
    return !expectations->files.strict && known_bugs_reach(&expectations->bugs, name);
}

/* Tries the step as it is and in each plainer form that it might shrink to. */
static bool step_is_foretold(const FuzzCauses *causes, Arena *arena, const Step *step,
                             const DeviceCaps *caps)
{
    enum { BRANCH = 1, VARYING = 2, SCALAR = 4, PLAIN_NUMBERS = 8, FORMS = 16 };
    for (unsigned form = 0; form < FORMS; form++) {
        Step plain = *step;
        plain.consumer = &consumers[0];
        plain.origin = form & VARYING ? &origins[0] : step->origin;
        plain.type.width = form & SCALAR && !step->operation->only_width ? 1 : step->type.width;
        plain.mode = form & PLAIN_NUMBERS ? with_plain_numbers(step->mode) : step->mode;
        const char *name =
            step_name(arena, &plain, (Setting){0}, form & BRANCH ? "branch" : "uniform");
        if (name_set_has(&causes->names, name) || is_listed(causes->expectations, name, caps))
            return true;
    }
    return false;
}

/* A fault that any operation shows in this shape shrinks to this name. */
static bool shape_is_foretold(const FuzzCauses *causes, Arena *arena, Shape shape,
                              const DeviceCaps *caps)
{
    Step step = plainest_step();
    const char *name = step_name(arena, &step, (Setting){.shape = shape}, "uniform");
    return name_set_has(&causes->names, name) || is_listed(causes->expectations, name, caps);
}

/* A crash or a hang hides everything else in a program, and is dear to shrink. */
static bool flow_is_foretold(const FuzzCauses *causes, const Flow *flow)
{
    for (size_t i = 0; i < causes->count; i++) {
        const FailingCase *smallest = &causes->items[i].smallest;
        unsigned kinds =
            smallest->subject->shader ? 0 : telling_kinds(smallest->subject->setting.flow);
        if (smallest->result.verdict.status > STATUS_FAIL && __builtin_popcount(kinds) > 1 &&
            (flow->kinds & kinds) == kinds)
            return true;
    }
    return false;
}

bool causes_foretell(const FuzzCauses *causes, const Case *program, const DeviceCaps *caps)
{
    if (program->shader) {
        const Words *contexts = &program->shader->contexts;
        size_t i = 0;
        while (i < contexts->count && !is_listed(causes->expectations, contexts->items[i], caps))
            i++;
        return i < contexts->count;
    }
    Arena arena = {0};
    bool foretold = flow_is_foretold(causes, program->setting.flow) ||
                    (program->setting.shape.kind != SHAPE_DEFAULT &&
                     shape_is_foretold(causes, &arena, program->setting.shape, caps));
    for (size_t s = 0; s < program->step_count && !foretold; s++)
        foretold = step_is_foretold(causes, &arena, &program->steps[s], caps);
    arena_free(&arena);
    return foretold;
}
