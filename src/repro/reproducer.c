#include "repro/reproducer.h"

#include "report/describe.h"

#include <inttypes.h>
#include <math.h>

bool is_worth_reproducing(const Reproducer *reproducer, const CaseResult *result, Error *error)
{
    const DeviceCaps *caps = &reproducer->header.device;
    Status status = result->verdict.status;
    if (status == STATUS_PASS)
        return error_set(error, "%s %s on %s, %u times in a row; there is nothing to shrink",
                         reproducer->origin, caps->compile_only ? "compiles" : "passes", caps->id,
                         LOOKS);
    return (status != STATUS_SKIP && status != STATUS_ERROR && !is_oracle_device(caps)) ||
           error_set(error, "%s can't be judged on %s (%s): %s", reproducer->origin, caps->id,
                     status_names[status], result_reason(result));
}

/* glslang keeps one of each mode, and an older spirv-opt refuses maximal reconvergence. */
static bool source_can_state_modes(const Reproducer *reproducer)
{
    unsigned float_modes = 0;
    for (size_t i = 0; i < reproducer->mode_count; i++)
        float_modes += reproducer->modes[i]->operand != 0;
    return ends_with(reproducer->source_file, ".comp") && float_modes < 2 &&
           !reproducer->shrunk.smallest.subject->setting.optimized;
}

/* They go last, so that the line numbers in messages hold. */
void state_modes_in_source(Reproducer *reproducer)
{
    if (!reproducer->mode_count || !source_can_state_modes(reproducer))
        return;
    Text text = {0};
    text_printf(&text, "%s#extension GL_EXT_spirv_intrinsics : require\n", reproducer->source);
    for (size_t i = 0; i < reproducer->mode_count; i++) {
        const ExecutionMode *mode = reproducer->modes[i];
        text_printf(&text, "spirv_execution_mode(extensions = [\"%s\"], ", mode->extension);
        if (mode->capability)
            text_printf(&text, "capabilities = [%u], ", mode->capability);
        text_printf(&text, "%u", mode->mode);
        if (mode->operand)
            text_printf(&text, ", %u", mode->operand);
        text_printf(&text, "); // %s\n", mode->name);
    }
    reproducer->source = text_finish(&text, reproducer->arena);
    reproducer->mode_count = 0;
}

uint64_t checked_bits(const ReproCheck *check, const uint8_t *buffer)
{
    uint64_t bits = 0;
    memcpy(&bits, buffer + check->expected.offset, scalar_info[check->expected.scalar].bytes);
    return bits;
}

bool check_was_met(const ReproDispatch *dispatch, const ReproCheck *check)
{
    const ExpectedOutput *expected = &check->expected;
    uint64_t bits = checked_bits(check, dispatch->buffers[check->buffer].after);
    bool same = (bits & expected->mask) == expected->bits;
    if (same || !expected->by_value)
        return same != expected->ruled_out;
    double value = float_to_double(expected->scalar, bits);
    return isnan(value) ? isnan(expected->ideal)
                        : fabs(value - expected->ideal) <= expected->allowed;
}

bool only_rules_out(const ReproDispatch *dispatch)
{
    return dispatch->buffers->after &&
           (!dispatch->check_count || dispatch->checks->expected.ruled_out);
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
    enum { NUMBERS_IN_A_LINE = 8, LEAST_HEXADECIMAL = 1000 };
    for (size_t at = 0; at < length; at += width) {
        uint64_t number = 0;
        memcpy(&number, (const uint8_t *)bytes + at, width);
        text_printf(&text, number < LEAST_HEXADECIMAL ? "%s%s%" PRIu64 : "%s%s0x%" PRIx64,
                    at ? separator : "", at / width % NUMBERS_IN_A_LINE ? " " : "\n    ", number);
    }
    return text_finish(&text, arena);
}
