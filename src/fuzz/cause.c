#include "fuzz/cause.h"

#include "report/results_file.h"
#include "repro/draft.h"
#include "suite/axes.h"

static const char *flow_label(Arena *arena, const Flow *flow)
{
    if (flow_is_straight(flow))
        return "uniform";
    const FlowNode *root = flow->root;
    if (root->kind == NODE_IF && !root->next && flow->site_count == 1 && root->arms[0] &&
        root->arms[0]->kind == NODE_SITE && !root->arms[0]->next && !root->arms[1])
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
    Setting setting = smallest->setting;
    /* Reproducers have one subgroup where the shape doesn't matter. */
    if (setting.shape.subgroups == 1 && setting.shape.extra == 0)
        setting.shape = (Shape){SHAPE_DEFAULT};
    Text name = {0};
    for (size_t s = 0; s < smallest->step_count; s++)
        text_printf(&name, "%s%s", s ? "+" : "",
                    step_name(arena, &smallest->steps[s], setting, flow_label(arena, setting.flow)));
    return text_finish(&name, arena);
}

static bool is_known(FuzzCauses *causes, const FuzzCause *cause)
{
    unsigned size = cause->smallest.result.worst_size;
    Status status = cause->smallest.result.verdict.status;
    for (size_t i = 0; i < causes->regressions.count; i++) {
        const Case *regression = causes->regressions.items[i];
        if (known_find(causes->known, regression->name, size, status) &&
            strcmp(cause_name(&causes->arena, regression), cause->name) == 0)
            return true;
    }
    /* A pattern's * would take in a second step. */
    return cause->smallest.subject->step_count == 1 &&
           known_find(causes->known, cause->name, size, status);
}

static FuzzCause *start_cause(FuzzCauses *causes, const char *name, const char *program,
                              const Specimen *smallest)
{
    Arena *arena = &causes->arena;
    FuzzCause *cause = ARENA_PUSH(arena, causes->items, causes->count);
    cause->name = arena_strdup(arena, name);
    cause->first = arena_strdup(arena, program);
    cause->smallest = (Specimen){draft_of(arena, smallest->subject).subject,
                                 result_copy(arena, &smallest->result)};
    cause->known = is_known(causes, cause);
    return cause;
}

const FuzzCause *causes_add(FuzzCauses *causes, const char *program, const Specimen *smallest)
{
    Arena scratch = {0};
    const char *name = cause_name(&scratch, smallest->subject);
    FuzzCause *cause = NULL;
    for (size_t i = 0; i < causes->count; i++)
        if (strcmp(causes->items[i].name, name) == 0 &&
            same_failure(&causes->items[i].smallest.result.verdict, &smallest->result.verdict))
            cause = &causes->items[i];
    if (!cause)
        cause = start_cause(causes, name, program, smallest);
    cause->count++;
    arena_free(&scratch);
    return cause;
}

static bool is_listed(const KnownFaults *known, const char *name, const DeviceCaps *caps)
{
    for (unsigned size = caps->min_size; size <= caps->max_size; size *= 2)
        for (Status status = STATUS_FLAKE; status < STATUS_COUNT; status++)
            if (known_find(known, name, size, status))
                return true;
    return false;
}

/* An operation that goes wrong on its own with plain operands is taken to do so with any. */
static bool step_is_foretold(const FuzzCauses *causes, Arena *arena, Step step,
                             const DeviceCaps *caps)
{
    static const char *const flows[] = {"uniform", "branch"};
    const Origin *const tried[] = {&origins[0], step.origin};
    step.consumer = &consumers[0];
    step.type.width = step.operation->only_width ? step.type.width : 1;
    for (size_t i = 0; i < COUNT_OF(flows) * COUNT_OF(tried); i++) {
        step.origin = tried[i / COUNT_OF(flows)];
        const char *name = step_name(arena, &step, (Setting){0}, flows[i % COUNT_OF(flows)]);
        if (is_listed(causes->known, name, caps))
            return true;
        for (size_t c = 0; c < causes->count; c++)
            if (strcmp(causes->items[c].name, name) == 0)
                return true;
    }
    return false;
}

bool causes_foretell(const FuzzCauses *causes, const Case *program, const DeviceCaps *caps)
{
    Arena arena = {0};
    bool foretold = false;
    for (size_t s = 0; s < program->step_count && !foretold; s++)
        foretold = step_is_foretold(causes, &arena, program->steps[s], caps);
    arena_free(&arena);
    return foretold;
}
