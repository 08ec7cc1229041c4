/* The inputs are written as they were given, so that the same name and seed give the same data. */
#include "repro/shader_case_file.h"

#include "cases/axes.h"

#include <ctype.h>
#include <inttypes.h>

static void add_quoted(Text *text, const char *string, size_t length)
{
    text_add(text, "\"");
    for (const char *c = string; c < string + length; c++)
        if (*c == '"' || *c == '\\' || iscntrl((unsigned char)*c))
            text_printf(text, "\\x%02x", (unsigned)*c);
        else
            text_add_bytes(text, c, 1);
    text_add(text, "\"");
}

static void add_word(Text *text, const char *word)
{
    size_t plain = 0;
    while (isalnum((unsigned char)word[plain]) || (word[plain] && strchr("._+", word[plain])) ||
           (word[plain] == '-' && word[plain + 1]))
        plain++;
    if (plain && !word[plain])
        text_add(text, word);
    else
        add_quoted(text, word, strlen(word));
}

static void add_list(Text *text, Words words)
{
    for (size_t i = 0; i < words.count; i++) {
        text_add(text, i ? ", " : "[");
        add_word(text, words.items[i]);
    }
    text_add(text, "]");
}

/* Values repeat up to a count. */
static Words without_repeats(const ShaderInput *input)
{
    Words values = input->values;
    for (size_t i = 1; i < values.count; i++)
        if (!input->count || !same_text(values.items[i], values.items[0]))
            return values;
    return (Words){values.items, 1};
}

static void add_input_map(Arena *arena, Text *text, const ShaderInput *input, ReproFiles *files)
{
    text_add(text, "{");
    size_t start = text->length;
    if (input->bytes) {
        ReproFile file = {arena_printf(arena, "data-%zu.bin", files->count), input->bytes,
                          input->length};
        *ARENA_PUSH(arena, files->items, files->count) = file;
        text_printf(text, "file: %s", file.name);
    } else if (input->values.count || input->least) {
        text_add(text, input->least ? "range: " : "values: ");
        add_list(text, input->least ? (Words){(const char *[]){input->least, input->most}, 2}
                                    : without_repeats(input));
    } else if (input->fill) {
        text_printf(text, "fill: %s", fill_names[input->fill]);
    }
    if (input->count)
        text_printf(text, "%scount: %" PRIu64, text->length > start ? ", " : "", input->count);
    if (input->retyped)
        text_printf(text, "%stype: %s", text->length > start ? ", " : "",
                    scalar_info[input->scalar].name);
    text_add(text, "}");
}

/* --buffer may name a buffer again, and a map can't. */
static bool is_replaced(ShaderInputList inputs, size_t index)
{
    for (size_t later = index + 1; later < inputs.count; later++)
        if (strcasecmp(inputs.items[later].name, inputs.items[index].name) == 0)
            return true;
    return false;
}

static void add_inputs(Arena *arena, Text *text, const char *key, ShaderInputList inputs,
                       ReproFiles *files)
{
    if (inputs.count)
        text_printf(text, "    %s:\n", key);
    for (size_t i = 0; i < inputs.count; i++) {
        const ShaderInput *input = &inputs.items[i];
        if (is_replaced(inputs, i))
            continue;
        text_add(text, "      ");
        add_word(text, input->name);
        text_add(text, ": ");
        if (input->values.count && !input->count && !input->retyped)
            add_list(text, input->values);
        else
            add_input_map(arena, text, input, files);
        text_add(text, "\n");
    }
}

static void add_code(Text *text, const ShaderCode *code)
{
    text_printf(text, "    shader: %s\n", code->path);
    if (code->entry_point) {
        text_add(text, "    entry: ");
        add_word(text, code->entry_point);
        text_add(text, "\n");
    }
    for (size_t i = 0; i < code->defines.count; i++) {
        const char *define = code->defines.items[i];
        size_t name_length = strcspn(define, " ");
        text_add(text, i ? "      " : "    defines:\n      ");
        add_quoted(text, define, name_length);
        text_add(text, ": ");
        add_word(text, define + name_length + 1);
        text_add(text, "\n");
    }
}

const char *write_shader_case(Arena *arena, const Case *subject, const Setting *setting,
                              const ShaderCode *code, ReproFiles *files)
{
    static const Axis axes[] = {AXIS_FLOATS, AXIS_OPT, AXIS_RECONVERGE, AXIS_RECORD, AXIS_SIZE};
    const Variant usual = {.setting.floats = FLOATS_RELAXED}, own = {*setting};
    const ShaderCase *shader = subject->shader;
    Text text = {0};
    char buffer[AXIS_VALUE_SIZE];
    text_printf(&text, "format: 1\ncases:\n  - name: %s\n", subject->name);
    add_code(&text, code);
    text_printf(&text, "    groups: [%u, %u, %u]\n    sizes: %u\n", shader->groups[0],
                shader->groups[1], shader->groups[2], shader->sizes);
    if (shader->fill)
        text_printf(&text, "    fill: %s\n", fill_names[shader->fill]);
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        if (axis_choice(axes[i], &own) != axis_choice(axes[i], &usual))
            text_printf(&text, "    %s: %s\n", axis_keys[axes[i]],
                        axis_format(axes[i], &own, buffer));
    add_inputs(arena, &text, "buffers", shader->buffers, files);
    add_inputs(arena, &text, "push", shader->push, files);
    add_inputs(arena, &text, "constants", shader->constants, files);
    add_inputs(arena, &text, "expect", shader->expected, files);
    return text_finish(&text, arena);
}
