/* Edits of a shader's dispatch and of its pinned buffers. One with a `count` is an unsized array.
 */
#include "reduce/shader/edits.h"

#include <stdlib.h>

#include "base/text.h"

/* Beyond this, a buffer is cleared whole or not at all. */
enum { MOST_VALUES_TO_CLEAR = 256 };

/* Keeps these of `whole` equal shares of the array. */
static void keep_shares(ShaderInput *input, uint64_t whole, uint64_t first, uint64_t count)
{
    if (!input->count || input->count % whole)
        return;
    size_t values_each = input->values.count / whole;
    input->values = (Words){input->values.items + first * values_each, count * values_each};
    input->count = input->count / whole * count;
}

static size_t local_size_at(GlslTokens tokens)
{
    size_t at = 0;
    while (at < tokens.count && !glsl_is(tokens, at, "local_size_x"))
        at++;
    return at + 2;
}

/* The lower or the upper half of the workgroups, or else of the one workgroup. Most arrays have so
 * many elements for each invocation, and the same half of those goes along; the third try leaves
 * them whole. */
EditOutcome halve_dispatch(Editor *editor, unsigned number)
{
    ShaderCase *shader = editor->draft.shader;
    GlslTokens tokens = editor_tokens(editor);
    size_t at = local_size_at(tokens);
    uint64_t whole = shader->groups[0];
    bool within_group = whole == 1 && at < tokens.count && parse_u64(tokens.items[at].text, &whole);
    if (number > 2 || whole < 2)
        return EDIT_EXHAUSTED;
    uint64_t first = number == 1 ? whole / 2 : 0, count = first ? whole - first : whole / 2;
    for (size_t i = 0; number < 2 && i < shader->buffers.count; i++)
        keep_shares(&shader->buffers.items[i], whole, first, count);
    if (!within_group) {
        shader->groups[0] = (unsigned)count;
        return EDIT_MADE;
    }
    tokens.items[at].text = arena_printf(editor->arena, "%u", (unsigned)count);
    return editor_set_tokens(editor, tokens);
}

EditOutcome halve_buffer(Editor *editor, unsigned number)
{
    ShaderInputList *buffers = &editor->draft.shader->buffers;
    if (number >= buffers->count)
        return EDIT_EXHAUSTED;
    ShaderInput *input = &buffers->items[number];
    if (input->count < 2)
        return EDIT_IDLE;
    keep_shares(input, input->count, 0, (input->count + 1) / 2);
    return EDIT_MADE;
}

static bool is_zero(const char *value)
{
    return strtod(value, NULL) == 0;
}

/* 1, 2, 3 and so on, which a reader can follow from lane to lane. */
EditOutcome count_up_values(Editor *editor, unsigned number)
{
    ShaderInputList *buffers = &editor->draft.shader->buffers;
    if (number >= buffers->count)
        return EDIT_EXHAUSTED;
    Words values = buffers->items[number].values;
    bool all_zero = true;
    for (size_t i = 0; i < values.count; i++) {
        all_zero &= is_zero(values.items[i]);
        values.items[i] = arena_printf(editor->arena, "%zu", i + 1);
    }
    return made_if(!all_zero);
}

static bool counts_up(Words values)
{
    uint64_t value;
    for (size_t i = 0; i < values.count; i++)
        if (!parse_u64(values.items[i], &value) || value != i + 1)
            return false;
    return true;
}

/* The try's buffer and stretch of it. The stretch is empty if there is nothing to try. */
static bool numbered_values(const Editor *editor, unsigned number, Words *values, Stretch *stretch)
{
    const ShaderInputList *buffers = &editor->draft.shader->buffers;
    if (!buffers->count || number / buffers->count >= 2 * MOST_VALUES_TO_CLEAR)
        return false;
    *values = buffers->items[number % buffers->count].values;
    unsigned place = (unsigned)(number / buffers->count);
    if (!numbered_stretch(place, values->count, stretch) ||
        (place && (values->count > MOST_VALUES_TO_CLEAR || counts_up(*values))))
        *stretch = (Stretch){0};
    return true;
}

static EditOutcome fill_stretch(Words values, Stretch stretch, const char *value)
{
    bool changed = false;
    for (size_t i = stretch.first; i < stretch.end; i++) {
        changed |= !same_text(values.items[i], value);
        values.items[i] = value;
    }
    return made_if(changed);
}

EditOutcome zero_buffer_values(Editor *editor, unsigned number)
{
    Words values;
    Stretch stretch;
    return numbered_values(editor, number, &values, &stretch) ? fill_stretch(values, stretch, "0")
                                                              : EDIT_EXHAUSTED;
}

EditOutcome spread_greatest_value(Editor *editor, unsigned number)
{
    Words values;
    Stretch stretch;
    if (!numbered_values(editor, number, &values, &stretch))
        return EDIT_EXHAUSTED;
    const char *greatest = "0";
    for (size_t i = stretch.first; i < stretch.end; i++)
        if (strtod(values.items[i], NULL) > strtod(greatest, NULL))
            greatest = values.items[i];
    return fill_stretch(values, stretch, greatest);
}
