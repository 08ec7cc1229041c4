#include "oracle/machine/run/replay.h"

#include "base/text.h"
#include "oracle/machine/datum.h"

static const char path_rule[] =
    "An invocation executes the instructions that its control flow leads to, and no others "
    "(SPIR-V 2.2.5).";

bool replay_open(MachineState *state)
{
    const MachineRecording *recording = state->dispatch.recording;
    size_t *first = state_alloc(state, (size_t)state->invocation_count + 2, sizeof *first);
    const RecordedResult **sorted = state_alloc(state, recording->result_count, sizeof *sorted);
    if (!first || !sorted)
        return false;
    for (size_t i = 0; i < recording->result_count; i++) {
        if (recording->results[i].invocation >= state->invocation_count) {
            contradict(state, 0, 0, "shader.path",
                       (Verdict){.rule = path_rule,
                                 .message = "an invocation outside the dispatch left a record"});
            return false;
        }
        first[recording->results[i].invocation + 2]++;
    }
    for (size_t i = 0; i < state->invocation_count; i++)
        first[i + 2] += first[i + 1];
    for (size_t i = 0; i < recording->result_count; i++)
        sorted[first[recording->results[i].invocation + 1]++] = &recording->results[i];
    state->results = sorted;
    state->first_result = first;
    return true;
}

static const RecordedResult *next_result(const SubgroupRun *sub, unsigned lane)
{
    const LaneState *own = &sub->lanes[lane];
    const MachineState *state = sub->state;
    size_t at = state->first_result[own->invocation] + own->results_taken;
    return at < state->first_result[own->invocation + 1] ? state->results[at] : NULL;
}

const RecordedResult *replay_peek(SubgroupRun *sub, const MicroOp *op, unsigned lane, uint32_t id)
{
    MachineState *state = sub->state;
    sub->lost |= sub->unsure & lane_bit(lane);
    if (lanes_have(sub->lost, lane) || state->stopped)
        return NULL;
    const RecordedResult *result = next_result(sub, lane);
    if (result && result->id == id)
        return result;
    /* After undefined behaviour, the device may go anywhere. */
    state->stopped |= state->stop != 0;
    const char *message =
        arena_printf(state->arena, "invocation %u should come to %s, but %s",
                     sub->lanes[lane].invocation, site_name(state->machine, op->site).text,
                     result ? "went another way" : "recorded nothing more");
    contradict(state, op->site, 0, "shader.path", (Verdict){.rule = path_rule, .message = message});
    state->stopped = true;
    return NULL;
}

void replay_finish(SubgroupRun *sub)
{
    MachineState *state = sub->state;
    FOR_EACH_LANE (lane, sub->present & ~sub->lost) {
        const RecordedResult *extra = next_result(sub, lane);
        if (!extra || state->stop || state->contradiction.verdict.status == STATUS_FAIL)
            continue;
        const char *message = arena_printf(
            state->arena, "invocation %u should have ended, but went on to compute %%%u",
            sub->lanes[lane].invocation, extra->id);
        contradict(state, 0, 0, "shader.path", (Verdict){.rule = path_rule, .message = message});
    }
}

static const char *input_text(SubgroupRun *sub, const TracedOperation *traced, unsigned component,
                              unsigned lane)
{
    Arena *arena = sub->state->arena;
    ValueType type = traced->operand_type;
    bool whole = type.width != traced->type.width;
    Text text = {0};
    for (unsigned c = 0; c < type.width; c++)
        if (whole || c == component)
            text_printf(
                &text, "%s%s", text.length ? " " : "",
                datum_text(arena, type.scalar, reg_get(sub, reg(sub, traced->operands[c]), lane)));
    if (traced->argument)
        text_printf(&text, ", %s",
                    datum_text(arena, SCALAR_U32, reg_get(sub, reg(sub, *traced->argument), lane)));
    return text_finish(&text, arena);
}

static void report_wrong(SubgroupRun *sub, const MicroOp *op, const TracedOperation *traced,
                         unsigned component, LaneMask wrong, const RecordedResult *const *actual)
{
    MachineState *state = sub->state;
    Arena *arena = state->arena;
    Reg *result = reg(sub, traced->results[component]);
    Scalar scalar = traced->type.scalar;
    LaneRow *rows = ARENA_NEW(arena, LaneRow, sub->size);
    for (unsigned lane = 0; lane < sub->size; lane++) {
        bool active = lanes_have(sub->active, lane);
        rows[lane] = (LaneRow){lane, active, lanes_have(wrong, lane), "", "", ""};
        if (!active)
            continue;
        rows[lane].input = input_text(sub, traced, component, lane);
        rows[lane].expected = datum_text(arena, scalar, reg_get(sub, result, lane));
        if (actual[lane])
            rows[lane].actual =
                datum_text(arena, scalar, exact_datum(actual[lane]->bits[component]));
    }
    SiteName site = site_name(state->machine, op->site);
    const char *where = arena_printf(arena, "%s, workgroup %u, subgroup %u", site.text,
                                     sub->workgroup->number, sub->id);
    if (traced->type.width > 1)
        where = arena_printf(arena, "%s, component %u", where, component);
    Verdict verdict = {
        .lanes = lanes_count(sub->active),
        .wrong_lanes = lanes_count(wrong),
        .rule = traced->rule,
        .message = arena_printf(arena, "the subgroup operation at %s gave lane %u %s, not %s",
                                site.text, lanes_first(wrong), rows[lanes_first(wrong)].actual,
                                rows[lanes_first(wrong)].expected),
        .evidence = {.where = where, .rows = rows, .row_count = sub->size},
    };
    contradict(state, op->site, wrong & ~result->advisory ? 0 : result->advice, "shader.operation",
               verdict);
}

void replay_check_operation(SubgroupRun *sub, const MicroOp *op, const TracedOperation *traced)
{
    const RecordedResult *actual[MAX_LANES] = {0};
    FOR_EACH_LANE (lane, sub->active) {
        actual[lane] = replay_peek(sub, op, lane, traced->id);
        sub->lanes[lane].results_taken++;
    }
    for (unsigned c = 0; c < traced->type.width && !sub->state->stopped; c++) {
        Reg *result = reg(sub, traced->results[c]);
        LaneMask wrong = 0;
        FOR_EACH_LANE (lane, sub->active) {
            Datum expected = datum_as_stored(sub->state, op->site, traced->type.scalar,
                                             reg_get(sub, result, lane));
            if (actual[lane] && !datum_allows(expected, scalar_info[traced->type.scalar].bytes,
                                              actual[lane]->bits[c]))
                wrong |= lane_bit(lane);
        }
        if (wrong && (!sub->state->contradiction.verdict.status ||
                      (wrong & ~result->advisory && !sub->state->advice)))
            report_wrong(sub, op, traced, c, wrong, actual);
    }
}
