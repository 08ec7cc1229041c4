/* The reproducer of a whole shader. Its programs record nothing, so they check only wrong values
 * that are promised for every order of the atomics. */
#include "repro/shader_case_file.h"

#include "execute/shader/prepare.h"
#include "reduce/draft.h"
#include "repro/needs.h"

/* More would make the programs too long to read or to attach. */
enum { MOST_EMBEDDED_BYTES = 4 << 20, LEAST_SIZE = 4 };

/* The shader as a reproducer dispatches it. */
typedef struct {
    PreparedShader prepared;
    unsigned seen;         /* the size at which it went wrong */
    const MachineRun *run; /* on the oracle, at that size */
} BareShader;

static void take_source(Reproducer *reproducer, const PreparedShader *prepared)
{
    Arena *arena = reproducer->arena;
    const ShaderCode *code = &prepared->subject->shader->code;
    bool is_text = code->format < FORMAT_SPIRV;
    reproducer->spirv = prepared->module.spirv;
    reproducer->env = prepared->module.env;
    const char *source =
        is_text
            ? code->bytes
            : spirv_disassemble(arena, without_recent_modes(arena, reproducer->spirv), &(Error){0});
    source = source ? source : "";
    reproducer->source = ends_with(source, "\n") ? source : arena_printf(arena, "%s\n", source);
    reproducer->source_file = arena_printf(
        arena, "shader.%s", format_extensions[is_text ? code->format : FORMAT_SPIRV_ASSEMBLY]);
    for (FeatureSet modes = prepared->module.added_modes; modes; modes &= modes - 1)
        *ARENA_PUSH(arena, reproducer->modes, reproducer->mode_count) =
            &feature_info[first_feature(modes)].mode;
    state_modes_in_source(reproducer);
    reproducer->source_lacks_something =
        has_includes(code) || code->defines.count || code->entry_point ||
        (!is_text &&
         without_recent_modes(arena, reproducer->spirv).count != reproducer->spirv.count);
}

/* The case file takes the source, which can be edited, unless that would leave something behind. */
static void take_case_file(Reproducer *reproducer, const Case *subject)
{
    ShaderCode code = subject->shader->code;
    Setting setting = subject->setting;
    code.path = reproducer->source_file;
    if (code.format >= FORMAT_SPIRV || has_includes(&code)) {
        code = (ShaderCode){FORMAT_SPIRV, "shader.spv", .entry_point = code.entry_point};
        setting.optimized = false;
    }
    if (code.format == FORMAT_SPIRV || !reproducer->mode_count) {
        setting.floats = FLOATS_RELAXED;
        setting.reconvergence = RECONVERGE_DEFAULT;
    }
    reproducer->case_file =
        write_shader_case(reproducer->arena, subject, &setting, &code, &reproducer->data_files);
}

static bool can_be_dispatched(const PreparedShader *prepared)
{
    size_t bytes = 0;
    for (size_t i = 0; i < prepared->data.buffer_count; i++)
        bytes += prepared->data.buffers[i].size;
    return bytes && bytes <= MOST_EMBEDDED_BYTES && !prepared->interface->uses_addresses &&
           !prepared->data.slot_count && prepared->module.env <= TARGET_ENV_VULKAN_1_2 &&
           c_can_enable(prepared->needs);
}

static const MachineRun *run_at(Arena *arena, const PreparedShader *prepared, unsigned size)
{
    MachineDispatch dispatch = shader_dispatch(arena, prepared, size, NULL);
    return machine_run(arena, prepared->machine, &dispatch);
}

/* A run that was recorded promises more, since it has an order for the atomics. */
static BareShader without_recording(Arena *arena, const PreparedShader *prepared, unsigned seen,
                                    const MachineRun *run)
{
    BareShader bare = {*prepared, seen, run};
    if (!prepared->subject->setting.bare) {
        Case *subject = draft_of(arena, prepared->subject).subject;
        subject->setting.bare = true;
        bare.prepared.subject = subject;
        bare.run = run_at(arena, &bare.prepared, seen);
    }
    return bare;
}

static const MachineRun *bare_run_at(Arena *arena, const BareShader *bare, unsigned size)
{
    return size == bare->seen ? bare->run : run_at(arena, &bare->prepared, size);
}

/* Those at which the shader is promised to store the same as where it went wrong. */
static unsigned sizes_alike(const BareShader *bare)
{
    Arena arena = {0};
    const MachineRun *run = bare->run;
    unsigned sizes = bare->seen;
    for (unsigned size = LEAST_SIZE; size <= MAX_LANES && run->end == MACHINE_FINISHED; size *= 2) {
        const MachineRun *other = bare_run_at(&arena, bare, size);
        if (other->end == MACHINE_FINISHED && other->advisory == run->advisory &&
            machine_runs_agree(run, other, &(size_t){0}, &(size_t){0}))
            sizes |= size;
    }
    arena_free(&arena);
    return sizes;
}

static const char *list_open_values(Arena *arena, const MachineRun *run)
{
    Text lines = {0};
    for (size_t i = 0; i < run->remark_count; i++)
        if (run->remarks[i].kind <= REMARK_RANGE)
            text_printf(&lines, "%s\n", run->remarks[i].text);
    return text_finish(&lines, arena);
}

static ReproCheck check_of(const BufferDifference *difference)
{
    const MachineValue *value = &difference->expected;
    unsigned bytes = scalar_info[difference->scalar].bytes;
    ExpectedOutput expected = {.offset = difference->offset,
                               .scalar = difference->scalar,
                               .mask = UINT64_MAX >> (64 - 8 * bytes),
                               .bits = value->bits,
                               .by_value = value->certainty == VALUE_RANGE};
    if (expected.by_value) {
        expected.scalar = scalar_of(KIND_FLOAT, 8 * bytes);
        double low = float_to_double(expected.scalar, value->bits);
        double high = float_to_double(expected.scalar, value->high);
        expected.ideal = low / 2 + high / 2;
        /* A little more, since the middle is rounded. */
        expected.allowed = (high / 2 - low / 2) * (1 + 0x1p-20);
    }
    return (ReproCheck){expected, difference->buffer, difference->place};
}

static void find_checks(Arena *arena, const MachineRun *run, ReproDispatch *dispatch)
{
    const void **after = ARENA_NEW(arena, const void *, dispatch->buffer_count);
    for (size_t i = 0; i < dispatch->buffer_count; i++)
        after[i] = dispatch->buffers[i].after;
    MachineJudgement judgement = machine_judge(arena, run, after);
    for (size_t i = 0; judgement.verdict.status == STATUS_FAIL && i < judgement.difference_count;
         i++)
        *ARENA_PUSH(arena, dispatch->checks, dispatch->check_count) =
            check_of(&judgement.differences[i]);
}

static ReproDispatch dispatch_of(Arena *arena, const PreparedShader *prepared,
                                 const Geometry *geometry)
{
    const ShaderData *data = &prepared->data;
    const unsigned *groups = prepared->subject->shader->groups;
    ReproDispatch dispatch = {shader_pipeline(arena, prepared, geometry),
                              prepared->needs | NEEDS(BASIC) | sizing_needs(geometry),
                              {groups[0], groups[1], groups[2]},
                              .push = data->push->type ? data->push->bytes : NULL};
    for (size_t i = 0; i < data->buffer_count; i++)
        *ARENA_PUSH(arena, dispatch.buffers, dispatch.buffer_count) =
            (ReproBuffer){data->buffers[i].name, dispatch.spec.bindings[i], data->buffers[i].bytes,
                          data->buffers[i].size};
    return dispatch;
}

/* Sets `dispatched` if the shader goes wrong as it is, at this size. */
static bool try_dispatch(Reproducer *reproducer, const BareShader *shader, Sizing sizing,
                         unsigned size, Error *error)
{
    Arena *arena = reproducer->arena;
    const CaseResult *seen = &reproducer->shrunk.smallest.result;
    PreparedShader prepared = shader->prepared;
    Draft draft = draft_of(arena, prepared.subject);
    Case *bare = draft.subject;
    bare->setting.sizing = sizing;
    draft.shader->sizes = size;
    prepared.subject = bare;
    Geometry geometry;
    if (shader_unsupported(arena, &prepared, &reproducer->header.device, size, &geometry))
        return true;
    ReproDispatch dispatch = dispatch_of(arena, &prepared, &geometry);
    FailingCase again = {bare};
    if (!capture_aim(reproducer->capture, &dispatch, 0, error) ||
        !look_for_failure(reproducer->executor, arena, &again, LOOKS, error))
        return false;
    bool wrong_values = again.result.verdict.evidence.row_count;
    if (wrong_values) {
        capture_take(reproducer->capture, arena, &dispatch);
        find_checks(arena, bare_run_at(arena, shader, size), &dispatch);
    }
    if (again.result.verdict.status != seen->verdict.status ||
        (wrong_values && !dispatch.check_count))
        return true;
    dispatch.sizes = reproducer->dispatch.sizes;
    reproducer->dispatch = dispatch;
    reproducer->dispatched = bare;
    reproducer->machine_code = arena_strdup(arena, reproducer->capture->code);
    return true;
}

/* A reproducer that needs no particular size can be tried on drivers that lack this one. */
static bool find_dispatch(Reproducer *reproducer, BareShader bare, Error *error)
{
    Sizing sizing = bare.prepared.subject->setting.sizing;
    unsigned sizes = sizes_alike(&bare);
    unsigned usual = reproducer->header.device.default_size;
    unsigned larger = 2 * MAX_LANES - MIN(bare.seen, usual);
    reproducer->dispatch.sizes = sizes;
    if (sizing == SIZING_REQUIRED && (sizes & larger) == larger &&
        !try_dispatch(reproducer, &bare, SIZING_DEFAULT, usual, error))
        return false;
    return reproducer->dispatched || try_dispatch(reproducer, &bare, sizing, bare.seen, error);
}

bool record_shader(Reproducer *reproducer, Error *error)
{
    Arena *arena = reproducer->arena;
    FailingCase *smallest = &reproducer->shrunk.smallest;
    Draft draft = draft_of(arena, smallest->subject);
    draft.shader->sizes = smallest->result.worst_size;
    smallest->subject = draft.subject;
    PreparedShader prepared;
    HlslCompiler compiler = {reproducer->header.hlsl_compiler, reproducer->timeout};
    if (!look_for_failure(reproducer->executor, arena, smallest, LOOKS, error) ||
        !is_worth_reproducing(reproducer, &smallest->result, error) ||
        !shader_compile(arena, draft.subject, compiler, &prepared, error) ||
        !shader_load(arena, reproducer->header.seed, &prepared, error))
        return false;
    take_source(reproducer, &prepared);
    take_case_file(reproducer, draft.subject);
    unsigned seen = smallest->result.worst_size;
    const MachineRun *run = run_at(arena, &prepared, seen);
    reproducer->open_values = list_open_values(arena, run);
    bool assumes_order =
        prepared.interface->uses_subgroups && smallest->result.verdict.evidence.row_count;
    return !can_be_dispatched(&prepared) || (assumes_order && !reproducer->shrunk.lanes_in_order) ||
           find_dispatch(reproducer, without_recording(arena, &prepared, seen, run), error);
}
