#include "execute/shader/author.h"

#include "base/file.h"
#include "base/text.h"
#include "cases/batch.h"

#include <math.h>

enum { MOST_REMARKS_SHOWN = 8 };

void verdict_say(Arena *arena, Verdict *verdict, const char *line)
{
    verdict->message =
        verdict->message ? arena_printf(arena, "%s\n%s", verdict->message, line) : line;
}

static const char *advice_for(RemarkKind kind)
{
    switch (kind) {
    case REMARK_OUT_OF_RANGE:
    case REMARK_ADDRESS:
        return " Other inputs may keep it in range: try --fill index or zero, --buffer, --groups, "
               "or a case file.";
    case REMARK_LIMIT:
        return " If the inputs decide that, try --fill index or zero, --buffer, or a case file.";
    default:
        return " If the inputs cause that, try --fill, --buffer, --groups, --size, or a case file.";
    }
}

bool refuse_to_dispatch(Arena *arena, const PreparedShader *prepared, const MachineRun *run,
                        Verdict *verdict)
{
    const MachineRemark *reason = run->stop;
    for (size_t i = 0; !reason && i < run->remark_count; i++)
        if (run->remarks[i].kind == REMARK_ADDRESS || run->remarks[i].kind == REMARK_OPEN_LOOP)
            reason = &run->remarks[i];
    if (!reason)
        return false;
    *verdict = (Verdict){STATUS_ERROR, .symptoms = one_symptom(arena, reason->kind == REMARK_LIMIT
                                                                          ? "oracle-limit"
                                                                          : "undefined-shader")};
    verdict->message =
        arena_printf(arena, "%s: %s\nThe shader was not dispatched.%s",
                     prepared->subject->shader->code.path, reason->text, advice_for(reason->kind));
    return true;
}

bool add_remarks(Arena *arena, const MachineRun *run, Verdict *verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < run->remark_count; i++)
        if (run->remarks[i].matters && count++ < MOST_REMARKS_SHOWN)
            verdict_say(arena, verdict, run->remarks[i].text);
    if (count > MOST_REMARKS_SHOWN)
        verdict_say(arena, verdict,
                    arena_printf(arena, "and %zu more such", count - MOST_REMARKS_SHOWN));
    if (run->unspecified)
        verdict_say(arena, verdict,
                    arena_printf(arena, "at size %u, %s of the %s values written %s unspecified",
                                 run->subgroup_size, figure(run->unspecified).text,
                                 figure(run->unspecified + run->exact + run->ranges).text,
                                 run->unspecified == 1 ? "is" : "are"));
    return count || run->unspecified;
}

const char *describe_buffer_place(Arena *arena, const ShaderData *data, size_t buffer,
                                  size_t offset)
{
    const FilledBuffer *filled = &data->buffers[buffer];
    ShaderPlace place = shader_type_place(arena, filled->type, offset);
    const char *path =
        place.leaf && *place.path ? place.path : arena_printf(arena, "byte %zu", offset);
    return filled->declared ? arena_printf(arena, "%s in binding %u.%u", path,
                                           filled->declared->set, filled->declared->binding)
                            : arena_printf(arena, "%s behind %s", path, filled->name);
}

typedef struct {
    const MachineRun *run;
    const void *const *after;
    Status worst;
    size_t misses;
    ExpectedScalar first; /* of the worst */
    uint64_t actual;
} ExpectedCheck;

/* Any value that is right will do, since nothing says which of them a device gives. */
static bool is_allowed(const MachineValue *promised, Scalar scalar, uint64_t bits)
{
    double value = float_to_double(scalar, bits), low = float_to_double(scalar, promised->bits);
    return promised->certainty == VALUE_RANGE &&
           (isnan(low) ? isnan(value)
                       : value >= low && value <= float_to_double(scalar, promised->high));
}

static void check_one(void *context, const ExpectedScalar *expected)
{
    ExpectedCheck *check = context;
    unsigned bytes = scalar_info[expected->scalar].bytes;
    uint64_t actual = 0;
    memcpy(&actual, (const uint8_t *)check->after[expected->buffer] + expected->offset, bytes);
    if (actual == expected->bits)
        return;
    MachineValue promised = machine_value(check->run, expected->buffer, expected->offset, bytes);
    Scalar as_float = scalar_of(KIND_FLOAT, 8 * bytes);
    if (as_float != SCALAR_COUNT && is_allowed(&promised, as_float, expected->bits))
        return;
    Status status =
        promised.certainty == VALUE_UNSPECIFIED || promised.advisory ? STATUS_WARN : STATUS_ERROR;
    check->misses++;
    if (status > check->worst) {
        check->worst = status;
        check->first = *expected;
        check->actual = actual;
    }
}

void check_expected(Arena *arena, const PreparedShader *prepared, const MachineRun *run,
                    const void *const *after, Verdict *verdict)
{
    ExpectedCheck check = {run, after};
    shader_data_visit_expected(arena, prepared->subject->shader, &prepared->data, check_one, &check,
                               &(Error){0});
    if (!check.misses)
        return;
    const ExpectedScalar *first = &check.first;
    char expected[SCALAR_TEXT_SIZE], actual[SCALAR_TEXT_SIZE];
    const char *earlier = verdict->message;
    if (check.worst > verdict->status)
        *verdict = (Verdict){check.worst, .lanes = verdict->lanes,
                             .symptoms = one_symptom(arena, "expectation")};
    verdict->message = arena_printf(
        arena, "%s: %s is expected to be %s, but is %s, %s (%s expected value%s missed)",
        first->input->origin,
        describe_buffer_place(arena, &prepared->data, first->buffer, first->offset),
        scalar_format(first->scalar, first->bits, false, expected),
        scalar_format(first->scalar, check.actual, false, actual),
        check.worst == STATUS_WARN ? "and nothing promises either"
                                   : "which is right for this shader",
        figure(check.misses).text, plural(check.misses));
    if (earlier)
        verdict_say(arena, verdict, earlier);
}

const char *buffer_file_name(Arena *arena, const ShaderData *data, size_t buffer)
{
    const ShaderBuffer *declared = data->buffers[buffer].declared;
    size_t first_undeclared = 0;
    while (first_undeclared < buffer && data->buffers[first_undeclared].declared)
        first_undeclared++;
    if (!declared)
        return arena_printf(arena, "address-%zu.bin", buffer - first_undeclared);
    return declared->element ? arena_printf(arena, "%u-%u-%u.bin", declared->set, declared->binding,
                                            declared->element)
                             : arena_printf(arena, "%u-%u.bin", declared->set, declared->binding);
}

static bool dump_into(Arena *arena, const char *folder, const ShaderData *data,
                      const void *const *after, Error *error)
{
    bool written = make_folders(folder, error);
    for (size_t i = 0; written && i < data->buffer_count; i++)
        written = file_write(arena_printf(arena, "%s/%s", folder, buffer_file_name(arena, data, i)),
                             after[i], data->buffers[i].size, error);
    return written;
}

/* Sizes run from the smallest, so the folder itself ends up with the largest. */
bool dump_buffers(Arena *arena, const PreparedShader *prepared, const DeviceCaps *caps,
                  unsigned size, const void *const *after, Error *error)
{
    const Case *subject = prepared->subject;
    const char *folder = subject->shader->dump_folder;
    unsigned sizes[MAX_SIZES];
    return !folder || (dump_into(arena, folder, &prepared->data, after, error) &&
                       (batch_sizes((Batch){&subject, 1}, caps, sizes) == 1 ||
                        dump_into(arena, arena_printf(arena, "%s/size-%u", folder, size),
                                  &prepared->data, after, error)));
}
