/* Fills in templates/repro.amber.in. The language is in Amber's docs/amber_script.md. */
#include "repro/reproducer.h"

#include "base/embedded.h"
#include "base/escape.h"
#include "repro/needs.h"

#include <inttypes.h>

static const char *spell_constants(const Reproducer *reproducer, Text *caveats)
{
    const PipelineSpec *spec = &reproducer->dispatch.spec;
    Text words = {0};
    if (spec->entry_point && !same_text(spec->entry_point, "main")) {
        text_add(&words, " ENTRY_POINT ");
        add_printable(&words, spec->entry_point);
    }
    for (size_t i = 0; i < spec->constant_count; i++) {
        const SpecConstant *constant = &spec->constants[i];
        if (constant->bytes == sizeof(uint32_t))
            text_printf(&words, " SPECIALIZE %u AS uint32 %" PRIu64, constant->id, constant->value);
        else
            text_printf(caveats,
                        "# Amber can't specialize constant %u, which is not 32 bits wide, so this "
                        "fails on any driver.\n",
                        constant->id);
    }
    return text_finish(&words, reproducer->arena);
}

static const char *spell_subgroup(const Reproducer *reproducer, Text *caveats)
{
    const ReproDispatch *dispatch = &reproducer->dispatch;
    const PipelineSpec *spec = &dispatch->spec;
    Text lines = {0};
    if (spec->required_size) {
        text_printf(&lines, "    REQUIRED_SIZE %u\n", spec->required_size);
    } else if (dispatch->check_count) {
        text_add(caveats, "# The expectations hold at these subgroup sizes:");
        for (unsigned sizes = dispatch->sizes; sizes; sizes &= sizes - 1)
            text_printf(caveats, " %u", sizes & -sizes);
        text_add(caveats, "\n");
    }
    if (spec->varying_size)
        text_add(&lines, "    VARYING_SIZE on\n");
    if (spec->full_subgroups)
        text_add(&lines, "    FULLY_POPULATED on\n");
    const char *inner = text_finish(&lines, reproducer->arena);
    return *inner ? arena_printf(reproducer->arena, "  SUBGROUP shader\n%s  END\n", inner) : "";
}

/* Amber compares numbers as doubles, so 64 bits go as two words. */
static unsigned element_bytes(const ReproDispatch *dispatch, size_t buffer)
{
    unsigned bytes = dispatch->buffers[buffer].size % sizeof(uint32_t) ? 1 : sizeof(uint32_t);
    for (size_t i = 0; i < dispatch->check_count; i++)
        if (dispatch->checks[i].buffer == buffer)
            bytes = MIN(bytes, scalar_info[dispatch->checks[i].expected.scalar].bytes);
    return bytes;
}

static void set_buffers(const Reproducer *reproducer, TemplateNames *names)
{
    Arena *arena = reproducer->arena;
    const ReproDispatch *dispatch = &reproducer->dispatch;
    Text buffers = {0}, binds = {0};
    for (size_t i = 0; i < dispatch->buffer_count; i++) {
        const ReproBuffer *buffer = &dispatch->buffers[i];
        unsigned bytes = element_bytes(dispatch, i);
        text_add(&buffers, "# ");
        add_printable(&buffers, buffer->name);
        text_printf(&buffers, "\nBUFFER buffer%zu DATA_TYPE uint%u DATA%s\nEND\n", i, 8 * bytes,
                    spell_numbers(arena, buffer->bytes, buffer->size, bytes, ""));
        text_printf(&binds, "  BIND BUFFER buffer%zu AS %s DESCRIPTOR_SET %u BINDING %u\n", i,
                    buffer->binding.access == ACCESS_UNIFORM ? "uniform" : "storage",
                    buffer->binding.set, buffer->binding.binding);
    }
    if (dispatch->push) {
        text_printf(&buffers, "BUFFER push DATA_TYPE uint32 DATA%s\nEND\n",
                    spell_numbers(arena, dispatch->push, PUSH_BYTES, sizeof(uint32_t), ""));
        text_add(&binds, "  BIND BUFFER push AS push_constant\n");
    }
    template_set(names, "buffers", text_finish(&buffers, arena));
    template_set(names, "binds", text_finish(&binds, arena));
}

static bool has_one_right_value(const ExpectedOutput *expected)
{
    bool one_number = expected->allowed == 0 && (expected->ideal > 0 || expected->ideal < 0);
    return expected->mask == UINT64_MAX >> (64 - 8 * scalar_info[expected->scalar].bytes) &&
           (!expected->by_value || one_number) && !expected->ruled_out;
}

/* Where more than one value is right, the script can only rule out the one that was wrong: by its
 * highest element that is not as in a right one. */
static void add_expectation(Text *lines, const ReproDispatch *dispatch, const ReproCheck *check)
{
    const ExpectedOutput *expected = &check->expected;
    unsigned width = element_bytes(dispatch, check->buffer);
    unsigned bytes = scalar_info[expected->scalar].bytes;
    uint64_t ones = UINT64_MAX >> (64 - 8 * width);
    uint64_t actual = checked_bits(check, dispatch->buffers[check->buffer].after);
    if (has_one_right_value(expected)) {
        text_printf(lines, "EXPECT buffer%zu IDX %zu EQ", check->buffer, expected->offset);
        for (unsigned at = 0; at < bytes; at += width)
            text_printf(lines, " %" PRIu64, expected->bits >> 8 * at & ones);
    } else {
        uint64_t telling =
            expected->ruled_out ? actual : (actual & expected->mask) ^ expected->bits;
        unsigned at = bytes - width;
        while (at && !(telling >> 8 * at))
            at -= width;
        text_printf(lines, "EXPECT buffer%zu IDX %zu NE %" PRIu64, check->buffer,
                    expected->offset + at, actual >> 8 * at & ones);
    }
    text_add(lines, " # ");
    if (!dispatch->group_invocations)
        add_printable(lines, check->label);
    else
        text_printf(lines, "lane %u", expected->lane);
    text_add(lines, "\n");
}

static const char *spell_expectations(const Reproducer *reproducer)
{
    const ReproDispatch *dispatch = &reproducer->dispatch;
    Text lines = {0};
    for (size_t i = 0; i < dispatch->check_count; i++) {
        const ReproCheck *check = &dispatch->checks[i];
        if (!check->expected.premise &&
            (has_one_right_value(&check->expected) || !check_was_met(dispatch, check)))
            add_expectation(&lines, dispatch, check);
    }
    if (!lines.length)
        text_add(&lines, "# It is enough that the dispatch ends.\n");
    return text_finish(&lines, reproducer->arena);
}

/* A script without an expectation can't fail on wrong values. */
bool amber_can_show_the_fault(const ReproDispatch *dispatch)
{
    for (size_t i = 0; i < dispatch->buffer_count; i++)
        if (dispatch->buffers[i].binding.element)
            return false;
    return dispatch->check_count || !dispatch->buffers->after;
}

const char *write_amber_script(const Reproducer *reproducer)
{
    Arena *arena = reproducer->arena;
    const ReproDispatch *dispatch = &reproducer->dispatch;
    if (!reproducer->dispatched || !amber_can_show_the_fault(dispatch))
        return NULL;
    Workgroups groups = dispatch->workgroups;
    Text caveats = {0};
    if (dispatch->group_invocations && dispatch->check_count)
        text_add(&caveats,
                 "# Unlike repro.c, it takes for granted that each lane is the invocation "
                 "that it was on the faulty\n# driver, and that the same lanes run each "
                 "operation together. Where they don't, it may fail wrongly.\n");
    TemplateNames names;
    reproducer_names(reproducer, &names);
    template_set(&names, "source", prefix_lines(arena, reproducer->source, "#"));
    template_set(&names, "groups", arena_printf(arena, "%u %u %u", groups.x, groups.y, groups.z));
    template_set(&names, "vulkan", reproducer->env > TARGET_ENV_VULKAN_1_2 ? "1.3" : "1.2");
    template_set(&names, "features", spell_amber_needs(arena, dispatch->needs, &caveats));
    template_set(&names, "constants", spell_constants(reproducer, &caveats));
    template_set(&names, "subgroup", spell_subgroup(reproducer, &caveats));
    template_set(&names, "caveats", text_finish(&caveats, arena));
    template_set(&names, "expectations", spell_expectations(reproducer));
    set_buffers(reproducer, &names);
    return template_expand(arena, embedded_text("templates/repro.amber.in"), &names);
}
