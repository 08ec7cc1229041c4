#include "repro/reproducer.h"

#include "execute/pipeline_spec.h"
#include "judge/judge.h"
#include "shader/generate/source.h"

#include <inttypes.h>
#include <math.h>

enum { TRIES_TO_CAPTURE = 30 };

uint64_t demand_read(const Demand *demand, const uint8_t *output)
{
    uint64_t bits = 0;
    memcpy(&bits, output + demand->offset, scalar_info[demand->scalar].bytes);
    return bits;
}

bool demand_is_met(const Demand *demand, const uint8_t *output)
{
    uint64_t bits = demand_read(demand, output);
    if ((bits & demand->mask) == demand->bits || !demand->by_value)
        return (bits & demand->mask) == demand->bits;
    double value = float_to_double(demand->scalar, bits);
    return isnan(value) ? isnan(demand->ideal) : fabs(value - demand->ideal) <= demand->allowed;
}

/* A results file doesn't carry demands, so the chunk is judged again here. */
static void find_demands(Exhibit *exhibit, unsigned chunk)
{
    Verdict verdict, *reported = &exhibit->shrunk.smallest.result.verdict;
    Judge *judge = judge_start(exhibit->arena, exhibit->program);
    judge_chunk(judge, chunk, exhibit->input, exhibit->output);
    judge_finish(judge, &verdict);
    if (verdict.evidence.row_count)
        reported->evidence = verdict.evidence;
    for (size_t i = 0; i < verdict.evidence.demand_count; i++) {
        const Demand *demand = &verdict.evidence.demands[i];
        if (!demand->premise && !demand_is_met(demand, exhibit->output)) {
            exhibit->demands = verdict.evidence.demands;
            exhibit->demand_count = verdict.evidence.demand_count;
        }
    }
}

static void fill_buffers(Exhibit *exhibit, unsigned chunk)
{
    const Program *program = exhibit->program;
    uint8_t *input = arena_alloc(exhibit->arena, program->input_bytes, 1);
    uint8_t *blank = arena_alloc(exhibit->arena, program->output_bytes, 1);
    program_fill_input(program, chunk, input);
    program_fill_output(program, blank);
    exhibit->input = input;
    exhibit->blank_output = blank;
}

/* A front end that crashed or hung in a worker would do the same here. */
static void build(Exhibit *exhibit, const Verdict *verdict)
{
    const Program *program = exhibit->program;
    HlslCompiler compiler = {exhibit->header.hlsl_compiler, exhibit->timeout};
    Error ignored;
    exhibit->source = program_source(exhibit->arena, program);
    exhibit->source_file =
        program->steps[0].step->family->language == LANGUAGE_HLSL ? "shader.hlsl" : "shader.comp";
    if ((verdict->blame == BLAME_FRONTEND && verdict->status != STATUS_FAIL) ||
        !build_shader(exhibit->arena, program, compiler, &exhibit->shader, &ignored))
        exhibit->shader = (Shader){0};
    exhibit->spec = pipeline_spec(exhibit->arena, program, exhibit->shader.spirv);
}

/* Asks for the dispatch in which the smallest case last went wrong. */
static bool aim_capture(Exhibit *exhibit, Error *error)
{
    const Specimen *smallest = &exhibit->shrunk.smallest;
    Capture *capture = exhibit->capture;
    const Program *program = specimen_program(exhibit->lab, exhibit->arena, smallest);
    if (program->output_bytes > sizeof capture->output)
        return error_set(error, "the smallest case still writes more than %d bytes",
                         CAPTURED_OUTPUT_BYTES);
    exhibit->program = program;
    capture->workgroups = program->workgroups;
    capture->chunk = smallest->result.verdict.evidence.trial / program->trials;
    capture->required_size = program->geometry.required_size;
    capture->output_bytes = program->output_bytes;
    return true;
}

/* A failure that comes and goes may show in another dispatch, and the captured one is then right.
 */
static bool capture_failure(Exhibit *exhibit, Error *error)
{
    Specimen *smallest = &exhibit->shrunk.smallest, again = {smallest->subject};
    for (unsigned tries = 0; tries < TRIES_TO_CAPTURE; tries++) {
        if (!aim_capture(exhibit, error) ||
            !look_for_failure(exhibit->lab, exhibit->arena, &again, TRIES_TO_CAPTURE, error))
            return false;
        if (!same_failure(&again.result.verdict, &smallest->result.verdict))
            break;
        bool captured = again.result.worst_size == smallest->result.worst_size &&
                        again.result.verdict.evidence.trial / exhibit->program->trials ==
                            exhibit->capture->chunk;
        smallest->result = again.result;
        if (captured)
            return true;
    }
    return error_set(error,
                     "the smallest case no longer goes wrong in the same way (%s); here it is:\n%s",
                     status_names[again.result.verdict.status], exhibit->case_file);
}

bool exhibit_record(Exhibit *exhibit, Error *error)
{
    if (!capture_failure(exhibit, error))
        return false;
    const Capture *capture = exhibit->capture;
    const Verdict *verdict = &exhibit->shrunk.smallest.result.verdict;
    exhibit->machine_code = arena_strdup(exhibit->arena, capture->code);
    fill_buffers(exhibit, capture->chunk);
    build(exhibit, verdict);
    if (verdict->evidence.row_count) {
        exhibit->output = arena_copy(exhibit->arena, capture->output, capture->output_bytes, 1);
        find_demands(exhibit, capture->chunk);
    }
    return true;
}

void exhibit_names(const Exhibit *exhibit, TemplateNames *names)
{
    names->count = 0;
    template_set(names, "name", exhibit->origin);
    template_set(names, "version", exhibit->header.wavects_version);
    template_set(names, "source_file", exhibit->source_file);
    template_set(names, "workgroups",
                 arena_printf(exhibit->arena, "%u", exhibit->program->workgroups));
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
