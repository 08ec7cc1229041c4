/* The reproducer of a case that stays steps, since only its ballots or its identities show that
 * its results are wrong, or since it is HLSL. */
#include "repro/reproducer.h"

#include "cases/yaml/pinned_file.h"
#include "execute/pipeline_spec.h"
#include "judge/judge.h"
#include "reduce/chunk_buffers.h"
#include "repro/needs.h"
#include "shader/generate/source.h"
#include "shader/shader.h"

#include <ctype.h>

enum { TRIES_TO_CAPTURE = 30 };

static const Program *smallest_program(const Reproducer *reproducer)
{
    return failing_case_program(reproducer->executor, reproducer->arena,
                                &reproducer->shrunk.smallest);
}

/* From here on the case is what its file says, so that all files show the same thing. */
static bool pass_through_file(Reproducer *reproducer, Error *error)
{
    FailingCase *smallest = &reproducer->shrunk.smallest;
    const Flow *flow = smallest->subject->setting.flow;
    Text text = {0};
    pinned_write(&text, smallest->subject, smallest_program(reproducer)->geometry.lanes);
    reproducer->case_file = text_finish(&text, reproducer->arena);
    Catalog catalog = {.flows = {&flow, 1}};
    if (!catalog_add_file(reproducer->arena, &catalog, "case.yaml", reproducer->case_file, error))
        return false;
    smallest->subject = catalog.pinned.items[0];
    return true;
}

static ReproDispatch dispatch_of(Arena *arena, const Program *program, unsigned chunk)
{
    ChunkBuffers before = chunk_buffers(arena, program, chunk);
    const ReproBuffer buffers[] = {
        {"inputs", {ACCESS_STORAGE, 0, BINDING_INPUT}, before.input, program->input_bytes},
        {"outputs", {ACCESS_STORAGE, 0, BINDING_OUTPUT}, before.output, program->output_bytes}};
    return (ReproDispatch){pipeline_spec(arena, program, (Spirv){0}),
                           pipeline_needs(program),
                           {program->workgroups, 1, 1},
                           arena_copy(arena, buffers, COUNT_OF(buffers), sizeof *buffers),
                           COUNT_OF(buffers),
                           program->push,
                           .sizes = program->geometry.lanes,
                           .group_invocations = program->group_invocations};
}

/* A failure that comes and goes may show in another dispatch, and the captured one is then right.
 */
static const Program *capture_failure(Reproducer *reproducer, Error *error)
{
    FailingCase *smallest = &reproducer->shrunk.smallest, again = {smallest->subject};
    for (unsigned tries = 0; tries < TRIES_TO_CAPTURE; tries++) {
        const Program *program = smallest_program(reproducer);
        unsigned chunk = smallest->result.verdict.evidence.trial / program->trials;
        reproducer->dispatch = dispatch_of(reproducer->arena, program, chunk);
        if (!capture_aim(reproducer->capture, &reproducer->dispatch, chunk, error) ||
            !look_for_failure(reproducer->executor, reproducer->arena, &again, TRIES_TO_CAPTURE,
                              error))
            return NULL;
        if (!same_failure(&again.result.verdict, &smallest->result.verdict))
            break;
        bool captured = again.result.worst_size == smallest->result.worst_size &&
                        again.result.verdict.evidence.trial / program->trials == chunk;
        smallest->result = again.result;
        if (captured)
            return program;
    }
    error_set(error, "the smallest case no longer goes wrong in the same way (%s); here it is:\n%s",
              status_names[again.result.verdict.status], reproducer->case_file);
    return NULL;
}

/* A front end that crashed or hung in a worker would do the same here. */
static void build(Reproducer *reproducer, const Program *program, const Verdict *verdict)
{
    HlslCompiler compiler = {reproducer->header.hlsl_compiler, reproducer->timeout};
    Shader shader;
    reproducer->source = program_source(reproducer->arena, program).text;
    reproducer->source_file =
        program->steps[0].step->family->language == LANGUAGE_HLSL ? "shader.hlsl" : "shader.comp";
    if ((verdict->blame == BLAME_FRONTEND && verdict->status != STATUS_FAIL) ||
        !build_shader(reproducer->arena, program, compiler, &shader, &(Error){0}))
        return;
    reproducer->source = shader.source;
    reproducer->spirv = reproducer->dispatch.spec.spirv = shader.spirv;
    reproducer->env = shader.env;
    reproducer->modes = shader.modes;
    reproducer->mode_count = shader.mode_count;
    state_modes_in_source(reproducer);
    if (c_can_enable(reproducer->dispatch.needs))
        reproducer->dispatched = reproducer->shrunk.smallest.subject;
}

static ReproCheck check_of(const ReproDispatch *dispatch, const Evidence *evidence,
                           const ExpectedOutput *expected)
{
    const LaneRow *row = evidence->rows;
    while (row->lane != expected->lane)
        row++;
    bool decimal = isdigit((unsigned char)row->actual[0]) && !starts_with(row->actual, "0x");
    ReproCheck check = {*expected, BINDING_OUTPUT, row->input[0] ? row->input : "-",
                        .hexadecimal = !decimal};
    /* The identities are the output's first column. */
    memcpy(&check.identity,
           dispatch->buffers[BINDING_OUTPUT].after + sizeof check.identity * expected->invocation,
           sizeof check.identity);
    return check;
}

/* A results file doesn't carry expected outputs, so the chunk is judged again here. There are no
 * checks unless they would show the failure. */
static void find_checks(Reproducer *reproducer, const Program *program)
{
    ReproDispatch *dispatch = &reproducer->dispatch;
    Verdict verdict, *reported = &reproducer->shrunk.smallest.result.verdict;
    Judge *judge = judge_start(reproducer->arena, program);
    judge_chunk(judge, reproducer->capture->chunk, dispatch->buffers[BINDING_INPUT].bytes,
                dispatch->buffers[BINDING_OUTPUT].after);
    judge_finish(judge, &verdict);
    if (verdict.evidence.row_count)
        reported->evidence = verdict.evidence;
    bool shows = false;
    for (size_t i = 0; i < verdict.evidence.expected_output_count; i++) {
        ReproCheck *check = ARENA_PUSH(reproducer->arena, dispatch->checks, dispatch->check_count);
        *check = check_of(dispatch, &verdict.evidence, &verdict.evidence.expected_outputs[i]);
        shows |= !check->expected.premise && !check_was_met(dispatch, check);
    }
    dispatch->check_count = shows ? dispatch->check_count : 0;
}

bool record_steps(Reproducer *reproducer, Error *error)
{
    const Program *program =
        pass_through_file(reproducer, error) ? capture_failure(reproducer, error) : NULL;
    if (!program)
        return false;
    const Verdict *verdict = &reproducer->shrunk.smallest.result.verdict;
    reproducer->machine_code = arena_strdup(reproducer->arena, reproducer->capture->code);
    build(reproducer, program, verdict);
    if (verdict->evidence.row_count) {
        capture_take(reproducer->capture, reproducer->arena, &reproducer->dispatch);
        find_checks(reproducer, program);
    }
    return true;
}
