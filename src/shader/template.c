#include "shader/template.h"

#include "base/embedded.h"
#include "base/spirv.h"

#include <assert.h>
#include <spirv/unified1/AMD_shader_ballot.h>
#include <string.h>

static size_t find_name(const TemplateNames *names, const char *name, size_t length)
{
    size_t i = 0;
    while (i < names->count &&
           (strncmp(names->items[i].name, name, length) != 0 || names->items[i].name[length]))
        i++;
    return i;
}

void template_set_watched(TemplateNames *names, const char *name, const char *value, bool *used)
{
    size_t i = find_name(names, name, strlen(name));
    assert(i < MAX_TEMPLATE_NAMES);
    names->count += i == names->count;
    names->items[i].name = name;
    names->items[i].value = value;
    names->items[i].used = used;
}

void template_set(TemplateNames *names, const char *name, const char *value)
{
    template_set_watched(names, name, value, NULL);
}

void template_set_number(Arena *arena, TemplateNames *names, const char *name, unsigned number)
{
    template_set(names, name, arena_printf(arena, "%u", number));
}

char *template_expand(Arena *arena, const char *text, const TemplateNames *names)
{
    Text out = {0};
    for (const char *open; (open = strstr(text, "${"));) {
        size_t length = strcspn(open + 2, "}"), i = find_name(names, open + 2, length);
        bool known = i < names->count && open[2 + length] == '}';
        text_add_bytes(&out, text, (size_t)(open - text));
        text_add(&out, known ? names->items[i].value : "${");
        if (known && names->items[i].used)
            *names->items[i].used = true;
        text = open + (known ? length + 3 : 2);
    }
    text_add(&out, text);
    return text_finish(&out, arena);
}

static const char *with_spirv_numbers(Arena *arena, const char *section)
{
    TemplateNames names = {0};
#define SET(name) template_set_number(arena, &names, #name, name)
    SET(SpvCapabilityGroups);
    SET(SpvCapabilityGroupNonUniformRotateKHR);
    SET(SpvCapabilitySubgroupBallotKHR);
    SET(SpvOpGroupNonUniformRotateKHR);
    SET(SpvOpSubgroupBallotKHR);
    SET(AMD_shader_ballotSwizzleInvocationsAMD);
    SET(AMD_shader_ballotSwizzleInvocationsMaskedAMD);
    SET(AMD_shader_ballotWriteInvocationAMD);
    SET(AMD_shader_ballotMbcntAMD);
#undef SET
    return template_expand(arena, section, &names);
}

const char *shader_section(Arena *arena, const char *reference)
{
    int file_length = (int)strcspn(reference, "#");
    const char *file = embedded_text(arena_printf(arena, "shaders/%.*s", file_length, reference));
    const char *heading = arena_printf(arena, "\n//# %s\n", reference + file_length + 1);
    const char *start = file ? strstr(file, heading) : NULL;
    if (!start)
        return arena_printf(arena, "#error there is no shaders/%s\n", reference);
    start += strlen(heading);
    const char *end = strstr(start, "\n//# ");
    int length = (int)(end ? (size_t)(end - start) : strlen(start));
    return with_spirv_numbers(arena, arena_printf(arena, "%.*s", length, start));
}
