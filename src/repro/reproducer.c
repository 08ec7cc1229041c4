#include "repro/reproducer.h"

#include "execute/pipeline_spec.h"
#include "judge/judge.h"
#include "report/describe.h"
#include "shader/generate/source.h"

#include <inttypes.h>
#include <math.h>

enum { TRIES_TO_CAPTURE = 30 };

bool is_worth_reproducing(const Reproducer *reproducer, const DeviceCaps *caps,
                          const CaseResult *result, unsigned looks, Error *error)
{
    Status status = result->verdict.status;
    if (status == STATUS_PASS)
        return error_set(error, "%s %s on %s, %u times in a row; there is nothing to shrink",
                         reproducer->origin, caps->compile_only ? "compiles" : "passes", caps->id,
                         looks);
    return (status != STATUS_SKIP && status != STATUS_ERROR && !is_oracle_device(caps)) ||
           error_set(error, "%s can't be judged on %s (%s): %s", reproducer->origin, caps->id,
                     status_names[status], result_reason(result));
}

uint64_t expected_output_read(const ExpectedOutput *expected_output, const uint8_t *output)
{
    uint64_t bits = 0;
    memcpy(&bits, output + expected_output->offset, scalar_info[expected_output->scalar].bytes);
    return bits;
}

bool expected_output_is_met(const ExpectedOutput *expected_output, const uint8_t *output)
{
    uint64_t bits = expected_output_read(expected_output, output);
    if ((bits & expected_output->mask) == expected_output->bits || !expected_output->by_value)
        return (bits & expected_output->mask) == expected_output->bits;
    double value = float_to_double(expected_output->scalar, bits);
    return isnan(value) ? isnan(expected_output->ideal)
                        : fabs(value - expected_output->ideal) <= expected_output->allowed;
}

/* A results file doesn't carry expected outputs, so the chunk is judged again here. */
static void find_expected_outputs(Reproducer *reproducer, unsigned chunk)
{
    Verdict verdict, *reported = &reproducer->shrunk.smallest.result.verdict;
    Judge *judge = judge_start(reproducer->arena, reproducer->program);
    judge_chunk(judge, chunk, reproducer->input, reproducer->output);
    judge_finish(judge, &verdict);
    if (verdict.evidence.row_count)
        reported->evidence = verdict.evidence;
    for (size_t i = 0; i < verdict.evidence.expected_output_count; i++) {
        const ExpectedOutput *expected_output = &verdict.evidence.expected_outputs[i];
        if (!expected_output->premise &&
            !expected_output_is_met(expected_output, reproducer->output)) {
            reproducer->expected_outputs = verdict.evidence.expected_outputs;
            reproducer->expected_output_count = verdict.evidence.expected_output_count;
        }
    }
}

static void fill_buffers(Reproducer *reproducer, unsigned chunk)
{
    const Program *program = reproducer->program;
    uint8_t *input = arena_alloc(reproducer->arena, program->input_bytes, 1);
    uint8_t *blank = arena_alloc(reproducer->arena, program->output_bytes, 1);
    program_fill_input(program, chunk, input);
    program_fill_output(program, blank);
    reproducer->input = input;
    reproducer->blank_output = blank;
}

/* A front end that crashed or hung in a worker would do the same here. */
static void build(Reproducer *reproducer, const Verdict *verdict)
{
    const Program *program = reproducer->program;
    HlslCompiler compiler = {reproducer->header.hlsl_compiler, reproducer->timeout};
    Error ignored;
    reproducer->source = program_source(reproducer->arena, program).text;
    reproducer->source_file =
        program->steps[0].step->family->language == LANGUAGE_HLSL ? "shader.hlsl" : "shader.comp";
    if ((verdict->blame == BLAME_FRONTEND && verdict->status != STATUS_FAIL) ||
        !build_shader(reproducer->arena, program, compiler, &reproducer->shader, &ignored))
        reproducer->shader = (Shader){0};
    reproducer->spec = pipeline_spec(reproducer->arena, program, reproducer->shader.spirv);
}

/* Asks for the dispatch in which the smallest case last went wrong. */
static bool aim_capture(Reproducer *reproducer, Error *error)
{
    const FailingCase *smallest = &reproducer->shrunk.smallest;
    Capture *capture = reproducer->capture;
    const Program *program =
        failing_case_program(reproducer->executor, reproducer->arena, smallest);
    if (program->output_bytes > sizeof capture->output)
        return error_set(error, "the smallest case still writes more than %d bytes",
                         CAPTURED_OUTPUT_BYTES);
    reproducer->program = program;
    capture->workgroups = program->workgroups;
    capture->chunk = smallest->result.verdict.evidence.trial / program->trials;
    capture->required_size = program->geometry.required_size;
    capture->output_bytes = program->output_bytes;
    return true;
}

/* A failure that comes and goes may show in another dispatch, and the captured one is then right.
 */
static bool capture_failure(Reproducer *reproducer, Error *error)
{
    FailingCase *smallest = &reproducer->shrunk.smallest, again = {smallest->subject};
    for (unsigned tries = 0; tries < TRIES_TO_CAPTURE; tries++) {
        if (!aim_capture(reproducer, error) ||
            !look_for_failure(reproducer->executor, reproducer->arena, &again, TRIES_TO_CAPTURE,
                              error))
            return false;
        if (!same_failure(&again.result.verdict, &smallest->result.verdict))
            break;
        bool captured = again.result.worst_size == smallest->result.worst_size &&
                        again.result.verdict.evidence.trial / reproducer->program->trials ==
                            reproducer->capture->chunk;
        smallest->result = again.result;
        if (captured)
            return true;
    }
    return error_set(error,
                     "the smallest case no longer goes wrong in the same way (%s); here it is:\n%s",
                     status_names[again.result.verdict.status], reproducer->case_file);
}

bool reproducer_record(Reproducer *reproducer, Error *error)
{
    if (!capture_failure(reproducer, error))
        return false;
    const Capture *capture = reproducer->capture;
    const Verdict *verdict = &reproducer->shrunk.smallest.result.verdict;
    reproducer->machine_code = arena_strdup(reproducer->arena, capture->code);
    fill_buffers(reproducer, capture->chunk);
    build(reproducer, verdict);
    if (verdict->evidence.row_count) {
        reproducer->output =
            arena_copy(reproducer->arena, capture->output, capture->output_bytes, 1);
        find_expected_outputs(reproducer, capture->chunk);
    }
    return true;
}

void reproducer_names(const Reproducer *reproducer, TemplateNames *names)
{
    names->count = 0;
    template_set(names, "name", reproducer->origin);
    template_set(names, "version", reproducer->header.wavects_version);
    template_set(names, "source_file", reproducer->source_file);
}

const char *prefix_lines(Arena *arena, const char *text, const char *prefix)
{
    Text lines = {0};
    for (int length; *text; text += length + (text[length] == '\n')) {
        length = (int)strcspn(text, "\n");
        text_printf(&lines, "%s%s%.*s\n", prefix, length ? "    " : "", length, text);
    }
    return text_finish(&lines, arena);
}

const char *spell_numbers(Arena *arena, const void *bytes, size_t length, unsigned width,
                          const char *separator)
{
    Text text = {0};
    unsigned line_bytes = 8 * MIN(width, 4u);
    for (size_t at = 0; at < length; at += width) {
        uint64_t number = 0;
        memcpy(&number, (const uint8_t *)bytes + at, width);
        text_printf(&text, "%s%s0x%0*" PRIx64, at ? separator : "",
                    at % line_bytes ? " " : "\n    ", 2 * (int)width, number);
    }
    return text_finish(&text, arena);
}
