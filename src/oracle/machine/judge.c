/* Holds a device's buffers, or another run's, against what a run promises. */
#include "base/text.h"
#include "oracle/machine/datum.h"
#include "oracle/machine/run/storage.h"

static const char output_rule[] =
    "A shader leaves in its buffers what its instructions compute, within the precision that is "
    "required of them (SPIR-V 3.3; Vulkan, Precision and Operation of SPIR-V Instructions).";
static const char advice_rule[] =
    "The output differs from that of a device with maximal reconvergence and coherent memory, but "
    "the shader relies on something that is not promised.";

static Datum datum_of(MachineValue value)
{
    return (Datum){value.bits, value.high, value.certainty};
}

MachineValue machine_value(const MachineRun *run, size_t buffer, size_t offset, unsigned bytes)
{
    const MachineState *state = run->state;
    const Storage *storage = &state->buffers[buffer];
    if (offset + bytes > storage->size || offset % bytes)
        return (MachineValue){VALUE_UNSPECIFIED, .store.file = ""};
    Datum datum = storage_peek(storage, offset, bytes);
    const Granule *granule = storage_peek_granule(storage, offset);
    bool open = datum.certainty == VALUE_UNSPECIFIED;
    RemarkId why = open ? (RemarkId)datum.high : datum.advice ? datum.advice : state->advice;
    return (MachineValue){
        datum.certainty,
        datum.bits,
        datum.certainty == VALUE_RANGE ? datum.high : datum.bits,
        .written = granule && granule->bytes,
        .advisory = why && !open,
        .remark = why ? &run->remarks[why - 1] : NULL,
        .store = state->machine->sites[granule ? granule->write.site : 0],
    };
}

const uint8_t *machine_buffer(const MachineRun *run, size_t buffer)
{
    return run->state->buffers[buffer].bytes;
}

static bool written_values_agree(const Storage *own, const Storage *other, size_t *offset)
{
    for (StorageSpan span = {0}; span.offset < *offset && storage_next_span(own, &span);) {
        if (!span.written)
            continue;
        unsigned bytes = (unsigned)span.bytes;
        Datum a = storage_peek(own, span.offset, bytes),
              b = storage_peek(other, span.offset, bytes);
        bool a_open = a.certainty == VALUE_UNSPECIFIED, b_open = b.certainty == VALUE_UNSPECIFIED;
        if (a_open || b_open ? a_open != b_open : !datums_overlap(a, b, bytes)) {
            *offset = MIN(*offset, span.offset);
            return false;
        }
    }
    return true;
}

bool machine_runs_agree(const MachineRun *a, const MachineRun *b, size_t *buffer, size_t *offset)
{
    for (size_t i = 0; i < a->state->dispatch.buffer_count; i++) {
        const Storage *one = &a->state->buffers[i], *other = &b->state->buffers[i];
        size_t first = SIZE_MAX;
        bool forwards = written_values_agree(one, other, &first);
        if (!written_values_agree(other, one, &first) || !forwards) {
            *buffer = i;
            *offset = first;
            return false;
        }
    }
    return true;
}

/* The differences of one status. */
typedef struct {
    uint64_t count;
    BufferDifference kept[MACHINE_DIFFERENCES_KEPT];
} DifferenceList;

typedef struct {
    Arena *arena;
    const MachineRun *run;
    size_t part, part_count;
    uint64_t compared; /* of the scalars written */
    DifferenceList failures, warnings;
} BufferCheck;

static void describe(const BufferCheck *check, BufferDifference *difference, unsigned bytes)
{
    const ShaderInterface *interface = &check->run->state->machine->interface;
    difference->scalar = scalar_of(KIND_UNSIGNED, 8 * bytes);
    difference->place = arena_printf(check->arena, "byte %zu", difference->offset);
    if (difference->buffer >= interface->buffer_count)
        return;
    ShaderPlace place = shader_type_place(check->arena, interface->buffers[difference->buffer].type,
                                          difference->offset);
    if (place.leaf && *place.path)
        difference->place = place.path;
    if (place.leaf && place.leaf->size == bytes)
        difference->scalar = place.leaf->scalar;
}

static void check_scalar(BufferCheck *check, size_t buffer, size_t offset, unsigned bytes,
                         const uint8_t *after)
{
    MachineValue expected = machine_value(check->run, buffer, offset, bytes);
    uint64_t actual = 0;
    memcpy(&actual, after + offset, bytes);
    if (datum_allows(datum_of(expected), bytes, actual))
        return;
    DifferenceList *list = expected.advisory ? &check->warnings : &check->failures;
    if (list->count++ >= MACHINE_DIFFERENCES_KEPT)
        return;
    BufferDifference *difference = &list->kept[list->count - 1];
    *difference = (BufferDifference){buffer, offset, .expected = expected, .actual = actual};
    describe(check, difference, bytes);
}

static size_t part_start(const BufferCheck *check, const Storage *storage, size_t part)
{
    size_t start = storage->size / check->part_count * part;
    return part == check->part_count ? storage->size : start - start % sizeof(uint64_t);
}

static void check_buffer(BufferCheck *check, size_t buffer, const uint8_t *after)
{
    const Storage *storage = &check->run->state->buffers[buffer];
    size_t end = part_start(check, storage, check->part + 1);
    StorageSpan span = {part_start(check, storage, check->part)};
    while (storage_next_span(storage, &span) && span.offset < end) {
        span.bytes = MIN(span.bytes, end - span.offset);
        check->compared +=
            span.written &&
            storage_peek(storage, span.offset, (unsigned)span.bytes).certainty != VALUE_UNSPECIFIED;
        if (!memcmp(storage->bytes + span.offset, after + span.offset, span.bytes))
            continue;
        unsigned bytes = span.written ? (unsigned)span.bytes : span.bytes % 4 ? 1 : 4;
        for (size_t at = span.offset; at < span.offset + span.bytes; at += bytes)
            check_scalar(check, buffer, at, bytes, after);
    }
}

static Evidence tabulate(Arena *arena, const BufferDifference *differences, size_t count)
{
    LaneRow *rows = ARENA_NEW(arena, LaneRow, count);
    for (size_t i = 0; i < count; i++) {
        const BufferDifference *difference = &differences[i];
        rows[i] = (LaneRow){(unsigned)difference->offset,
                            true,
                            true,
                            difference->place,
                            datum_text(arena, difference->scalar, datum_of(difference->expected)),
                            datum_text(arena, difference->scalar, exact_datum(difference->actual))};
    }
    return (Evidence){.where = BY_BYTE_OFFSET, .rows = rows, .row_count = count};
}

static void report(const BufferCheck *check, Status status, MachineJudgement *judgement)
{
    Arena *arena = check->arena;
    const DifferenceList *list = status == STATUS_FAIL ? &check->failures : &check->warnings;
    size_t count = (size_t)MIN(list->count, (uint64_t)MACHINE_DIFFERENCES_KEPT);
    const BufferDifference *first = arena_copy(arena, list->kept, count, sizeof *first);
    Verdict *verdict = &judgement->verdict;
    judgement->differences = first;
    judgement->difference_count = count;
    judgement->where = first->expected.store;
    verdict->status = status;
    verdict->blame = status == STATUS_FAIL ? BLAME_DRIVER : BLAME_NONE;
    verdict->wrong_lanes = list->count;
    verdict->rule = status == STATUS_FAIL ? output_rule : advice_rule;
    verdict->symptoms = one_symptom(arena, "shader.output");
    verdict->evidence = tabulate(arena, first, count);

    Text text = {0};
    const LaneRow *row = verdict->evidence.rows;
    text_printf(&text, "%s of %s is %s, not %s", first->place,
                check->run->state->buffers[first->buffer].name, row->actual, row->expected);
    if (!first->expected.written)
        text_add(&text, " as it was before");
    else if (first->expected.store.line)
        text_printf(&text, " as %s stores",
                    line_name(check->run->state->machine, first->expected.store).text);
    if (status == STATUS_WARN)
        text_printf(&text, "; but %s", first->expected.remark->text);
    verdict->message = text_finish(&text, arena);
}

static const char *why_nothing_compared(Arena *arena, const MachineRun *run)
{
    for (size_t i = 0; i < run->remark_count; i++)
        if (run->remarks[i].matters)
            return arena_printf(arena, "nothing that the shader stores is promised: %s",
                                run->remarks[i].text);
    return "the shader stores nothing in its buffers, so there is nothing to compare";
}

MachineJudgement machine_judge(Arena *arena, const MachineRun *run, const void *const *after)
{
    return machine_judge_part(arena, run, after, 0, 1);
}

MachineJudgement machine_judge_part(Arena *arena, const MachineRun *run, const void *const *after,
                                    size_t part, size_t count)
{
    const MachineState *state = run->state;
    if (run->end == MACHINE_CONTRADICTED)
        return state->contradiction;
    MachineJudgement judgement = {{STATUS_ERROR}, .where.file = ""};
    if (run->end != MACHINE_FINISHED) {
        judgement.verdict.message = run->stop->text;
        judgement.where = run->stop->where;
        return judgement;
    }
    BufferCheck *check = ARENA_NEW(arena, BufferCheck, 1);
    check->arena = arena;
    check->run = run;
    check->part = part;
    check->part_count = count;
    for (size_t i = 0; i < state->dispatch.buffer_count; i++)
        check_buffer(check, i, after[i]);
    judgement.verdict.lanes = check->compared;
    if (check->failures.count)
        report(check, STATUS_FAIL, &judgement);
    else if (state->contradiction.verdict.status)
        return state->contradiction;
    else if (check->warnings.count)
        report(check, STATUS_WARN, &judgement);
    else if (judgement.verdict.lanes)
        judgement.verdict.status = STATUS_PASS;
    else
        judgement.verdict.message = why_nothing_compared(arena, run);
    return judgement;
}
