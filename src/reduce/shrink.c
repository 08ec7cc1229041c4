#include "reduce/shrink.h"

#include "base/os/clock.h"
#include "cases/name_set.h"
#include "cases/yaml/pinned_file.h"
#include "ir/legal.h"
#include "ir/pinned.h"
#include "reduce/edits.h"
#include "reduce/lane_order.h"
#include "reduce/lift.h"
#include "reduce/pin.h"
#include "reduce/shader/edits.h"
#include "reduce/shader/examine.h"
#include "reduce/shader/uniformity.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

enum { CONFIRMATIONS = 2, LOOKS_AT_A_FLAKE = 8 };

typedef struct {
    CaseExecutor *executor;
    Arena *arena;
    Shrunk *shrunk;
    double deadline;
    NameSet tried;     /* digests of cases */
    Openness openness; /* the most that a whole shader may have */
    bool tightening;   /* and it must have less */
    bool any_rule;     /* the candidate is judged in another way, so only the status must agree */
    bool broken;       /* the executor failed, and the search winds down */
    Error *error;
} Shrinker;

bool same_failure(const Verdict *a, const Verdict *b)
{
    return a->status == b->status && a->blame == b->blame &&
           strcmp(a->rule ? a->rule : "", b->rule ? b->rule : "") == 0;
}

bool look_for_failure(CaseExecutor *executor, Arena *arena, FailingCase *failing, unsigned looks,
                      Error *error)
{
    do {
        const CaseResult *result =
            case_executor_run(executor, arena, (CaseList){&failing->subject, 1}, error);
        if (!result)
            return false;
        failing->result = *result;
    } while (--looks && failing->result.verdict.status == STATUS_PASS);
    return true;
}

const Program *failing_case_program(const CaseExecutor *executor, Arena *arena,
                                    const FailingCase *failing)
{
    Batch batch = {arena_copy(arena, &failing->subject, 1, sizeof(Case *)), 1};
    return program_plan(arena, batch, case_executor_caps(executor), failing->result.worst_size,
                        case_executor_seed(executor));
}

static bool must_stop(Shrinker *shrinker)
{
    bool late = clock_seconds() > shrinker->deadline;
    shrinker->shrunk->out_of_time |= late;
    return shrinker->broken || late;
}

static bool fails_alike(Shrinker *shrinker, FailingCase *failing)
{
    Shrunk *shrunk = shrinker->shrunk;
    shrunk->runs++;
    shrinker->broken = !look_for_failure(shrinker->executor, shrinker->arena, failing,
                                         shrunk->flaky ? LOOKS_AT_A_FLAKE : 1, shrinker->error);
    Verdict seen = failing->result.verdict;
    if (shrinker->any_rule && seen.status == STATUS_FAIL &&
        !seen.evidence.row_count == !shrunk->smallest.result.verdict.evidence.row_count)
        seen.rule = shrunk->smallest.result.verdict.rule;
    return !shrinker->broken && same_failure(&seen, &shrunk->smallest.result.verdict);
}

static void spell_shader_case(Text *text, const Case *subject)
{
    const ShaderCase *shader = subject->shader;
    const Setting *setting = &subject->setting;
    text_printf(text, "%u %u %d %d %d %d %d", shader->groups[0], shader->sizes, setting->bare,
                setting->optimized, setting->reconvergence, setting->floats, setting->sizing);
    text_add_bytes(text, shader->code.bytes, shader->code.length);
    for (size_t i = 0; i < shader->buffers.count; i++)
        for (size_t v = 0; v < shader->buffers.items[i].values.count; v++)
            text_printf(text, "%s%s", v ? " " : "\n", shader->buffers.items[i].values.items[v]);
}

static bool is_new(Shrinker *shrinker, const Case *candidate)
{
    Text text = {0};
    if (candidate->shader)
        spell_shader_case(&text, candidate);
    else
        pinned_write(&text, candidate, MAX_LANES);
    /* One that tightens nothing may still be simpler. */
    uint64_t digest = XXH64(text.bytes, text.length, shrinker->tightening);
    text_free(&text);
    return name_set_add(shrinker->arena, &shrinker->tried,
                        arena_printf(shrinker->arena, "%" PRIx64, digest));
}

static Openness openness_of(const Shrinker *shrinker, const Case *candidate)
{
    return shader_openness(candidate, case_executor_seed(shrinker->executor),
                           shrinker->shrunk->smallest.result.worst_size);
}

static unsigned uniform_operands_of(Arena *arena, const Case *subject)
{
    const ShaderCode *code = &subject->shader->code;
    return uniform_operands(arena,
                            glsl_tokenize(arena, code->format == FORMAT_GLSL ? code->bytes : ""));
}

/* Joining its sources may bring more operations into view. */
static bool takes_another_path(const Case *smallest, const Case *candidate)
{
    if (!smallest->shader || !candidate->shader || has_includes(&smallest->shader->code))
        return false;
    Arena arena = {0};
    bool more = uniform_operands_of(&arena, candidate) > uniform_operands_of(&arena, smallest);
    arena_free(&arena);
    return more;
}

static bool is_too_open(const Shrinker *shrinker, Openness own)
{
    Openness most = shrinker->openness;
    return own.unusable || own.remarks > most.remarks || own.values > most.values ||
           own.stores > most.stores ||
           (shrinker->tightening && own.remarks == most.remarks && own.values == most.values);
}

/* Takes the candidate as the smallest so far if it is legal and fails in the same way. A shader
 * must not come to compute more that nothing promises, or a maintainer would blame the shader. */
static bool adopt(Shrinker *shrinker, const Case *candidate)
{
    FailingCase failing = {candidate};
    bool illegal = !candidate->shader &&
                   (case_validation_error(candidate) || pinned_validation_error(candidate));
    if (must_stop(shrinker) || illegal || !is_new(shrinker, candidate) ||
        takes_another_path(shrinker->shrunk->smallest.subject, candidate))
        return false;
    Openness openness = candidate->shader ? openness_of(shrinker, candidate) : shrinker->openness;
    if (is_too_open(shrinker, openness) || !fails_alike(shrinker, &failing))
        return false;
    shrinker->openness = openness;
    failing.subject = draft_of(shrinker->arena, candidate).subject;
    shrinker->shrunk->smallest = failing;
    return true;
}

static unsigned lanes_that_count(const Shrinker *shrinker)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    Geometry geometry;
    case_geometry(smallest->subject, case_executor_caps(shrinker->executor),
                  smallest->result.worst_size, &geometry);
    return geometry.lanes;
}

/* After a success the same number is tried again, since it may now mean something else. */
static bool apply(Shrinker *shrinker, Edit *edit)
{
    bool progress = false;
    EditOutcome outcome = EDIT_IDLE;
    for (unsigned number = 0; outcome != EDIT_EXHAUSTED && !must_stop(shrinker);) {
        Arena scratch = {0};
        Editor editor = {&scratch, draft_of(&scratch, shrinker->shrunk->smallest.subject),
                         lanes_that_count(shrinker),
                         shrinker->shrunk->smallest.result.verdict.evidence.row_count > 0};
        outcome = edit(&editor, number);
        if (outcome == EDIT_MADE && adopt(shrinker, editor.draft.subject))
            progress = true;
        else
            number++;
        arena_free(&scratch);
    }
    return progress;
}

static bool apply_all(Shrinker *shrinker, Edit *const *edits)
{
    bool progress = false;
    for (; *edits; edits++)
        progress |= apply(shrinker, *edits);
    return progress;
}

static Edit *const program_edits[] = {
    drop_trials,    plain_flow,       keep_one_step, drop_steps,      plain_setting, plain_step,
    drop_statement, unwrap_statement, drop_arm,      plain_condition, drop_site,     NULL};
static Edit *const data_edits[] = {one_subgroup, usual_field, clear_field, repeat_values, NULL};
/* These come last, since they would spoil a repeating pattern. */
static Edit *const value_edits[] = {zero_values, unit_values, NULL};

/* The failing trial alone; or in as many workgroups as the `workgroup` condition tells apart; or,
 * as after a crash, which names no trial, as many as a case may have. */
static void pin(Shrinker *shrinker)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    Arena scratch = {0};
    const Program *program = failing_case_program(shrinker->executor, &scratch, smallest);
    unsigned numbers[MOST_PINNED_TRIALS], all = program->chunks * program->trials;
    unsigned most = MIN(MOST_PINNED_TRIALS, MOST_PINNED_INPUTS / (unsigned)program->step_count);
    unsigned counts[] = {1, 4, MIN(all, most)};
    for (size_t way = 0; way < COUNT_OF(counts) && !smallest->subject->pinned; way++) {
        for (unsigned i = 0; i < counts[way]; i++)
            numbers[i] = way < 2 ? smallest->result.verdict.evidence.trial : i * all / counts[way];
        adopt(shrinker, pin_trials(&scratch, program, numbers, counts[way]));
    }
    arena_free(&scratch);
}

static void test_steadiness(Shrinker *shrinker)
{
    Shrunk *shrunk = shrinker->shrunk;
    unsigned repeats = shrunk->smallest.result.verdict.status == STATUS_TIMEOUT ? 1 : CONFIRMATIONS;
    for (; repeats && !shrunk->flaky && !shrinker->broken; repeats--)
        shrunk->flaky = !fails_alike(shrinker, &(FailingCase){shrunk->smallest.subject});
}

static void shrink_steps(Shrinker *shrinker, bool data_too)
{
    /* Generated trials come first: with many masks, a failure outlives more changes of flow. */
    while (!shrinker->shrunk->smallest.subject->pinned && apply_all(shrinker, program_edits))
        continue;
    pin(shrinker);
    while (apply_all(shrinker, program_edits) ||
           (data_too && (apply_all(shrinker, data_edits) || apply_all(shrinker, value_edits))))
        continue;
}

static Edit *const statement_edits[] = {join_sources, plain_shader_setting, drop_code, unwrap_code,
                                        NULL};
static Edit *const expression_edits[] = {simplify_expression, inline_variable, NULL};
static Edit *const dispatch_edits[] = {halve_dispatch, halve_buffer, NULL};
static Edit *const buffer_edits[] = {count_up_values, zero_buffer_values, NULL};

static Edit *const tightening_edits[] = {zero_buffer_values, spread_greatest_value, NULL};

static bool shrink_code(Shrinker *shrinker)
{
    return apply_all(shrinker, statement_edits) || apply_all(shrinker, expression_edits);
}

static bool adopt_rejudged(Shrinker *shrinker, const Case *candidate)
{
    shrinker->any_rule = true;
    bool adopted = adopt(shrinker, candidate);
    shrinker->any_rule = false;
    return adopted;
}

static void try_recording(Shrinker *shrinker, bool recorded)
{
    Draft draft = draft_of(shrinker->arena, shrinker->shrunk->smallest.subject);
    draft.subject->setting.bare = !recorded;
    adopt_rejudged(shrinker, draft.subject);
}

static bool tighten(Shrinker *shrinker)
{
    shrinker->tightening = true;
    bool progress = false;
    for (Edit *const *edit = tightening_edits; *edit && shrinker->openness.remarks; edit++)
        progress |= apply(shrinker, *edit);
    shrinker->tightening = false;
    return progress;
}

static bool pin_shader(Shrinker *shrinker)
{
    Draft draft = draft_of(shrinker->arena, shrinker->shrunk->smallest.subject);
    if (!pin_shader_inputs(shrinker->arena, draft.subject, case_executor_seed(shrinker->executor),
                           draft.shader))
        return false;
    draft.subject->own_seed = 0;
    return adopt(shrinker, draft.subject);
}

static void shrink_pinned_shader(Shrinker *shrinker)
{
    while (tighten(shrinker) || apply_all(shrinker, dispatch_edits) || shrink_code(shrinker) ||
           apply_all(shrinker, buffer_edits))
        continue;
}

/* The code comes first here too, while there is most data for the failure to show in. A reproducer
 * records nothing, so it is shrunk so; but a recording can name the wrong operation. */
static void shrink_shader(Shrinker *shrinker, bool data_too)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    Draft draft = draft_of(shrinker->arena, smallest->subject);
    draft.shader->sizes = smallest->result.worst_size;
    draft.shader->expected.count = 0;
    if (!adopt(shrinker, draft.subject))
        return;
    if (shrinker->shrunk->lanes_in_order)
        try_recording(shrinker, false);
    while (shrink_code(shrinker))
        continue;
    if (data_too && pin_shader(shrinker))
        shrink_pinned_shader(shrinker);
}

/* The steps were judged by their ballots. A whole shader has none, and so in a divergent loop is
 * promised as much only under maximal reconvergence. */
static bool lift(Shrinker *shrinker)
{
    const FailingCase *smallest = &shrinker->shrunk->smallest;
    const Program *program = failing_case_program(shrinker->executor, shrinker->arena, smallest);
    const Verdict *verdict = &smallest->result.verdict;
    if (!can_be_lifted(program) || verdict->blame != BLAME_DRIVER)
        return false;
    unsigned ways = device_has(program->caps, NEEDS(MAXIMAL_RECONVERGENCE)) ? 4 : 2;
    for (unsigned way = 0; way < ways; way++) {
        Case *lifted = lift_to_shader(shrinker->arena, program,
                                      verdict->evidence.trial / program->trials, way % 2 == 0);
        if (!lifted)
            return false;
        Draft draft = draft_of(shrinker->arena, lifted);
        draft.shader->sizes = smallest->result.worst_size;
        if (way >= 2)
            draft.subject->setting.reconvergence = RECONVERGE_MAXIMAL;
        if (adopt_rejudged(shrinker, draft.subject))
            return true;
    }
    return false;
}

bool shrink(CaseExecutor *executor, Arena *arena, const FailingCase *failure, ShrinkOptions options,
            Shrunk *shrunk, Error *error)
{
    Case *own = draft_of(arena, failure->subject).subject;
    /* A shader's random data goes by its name. */
    own->name = own->shader ? own->name : PINNED_PREFIX "shrunk";
    *shrunk = (Shrunk){{own, failure->result}};
    Shrinker shrinker = {executor, arena, shrunk,
                         .openness = {false, UINT64_MAX, UINT64_MAX, UINT64_MAX}, .error = error};
    if (options.data_too &&
        !find_lane_order(executor, failure->result.worst_size, &shrunk->lanes_in_order, error))
        return false;
    test_steadiness(&shrinker);
    shrinker.deadline = clock_seconds() + options.seconds;
    (own->shader ? shrink_shader : shrink_steps)(&shrinker, options.data_too);
    if (!own->shader && shrunk->lanes_in_order && lift(&shrinker))
        shrink_pinned_shader(&shrinker);
    if (shrunk->smallest.subject->shader && shrunk->smallest.subject->setting.bare &&
        shrunk->smallest.result.verdict.evidence.row_count) {
        shrinker.deadline = INFINITY;
        shrinker.tried = (NameSet){0};
        try_recording(&shrinker, true);
    }
    return !shrinker.broken;
}
