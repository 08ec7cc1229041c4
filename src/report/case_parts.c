#include "report/case_parts.h"

#include "base/text.h"
#include "cases/case_name.h"
#include "cases/random_case.h"
#include "ir/mode_name.h"
#include "ir/name_prefixes.h"

#include <string.h>

enum { FIELD_COST = 8, DIVERGENCE_COST = 4 };

static void set_part(CaseParts *parts, NamePart part, const char *text)
{
    size_t length = MIN(strcspn(text, "."), sizeof parts->parts[part] - 1);
    memcpy(parts->parts[part], text, length);
    parts->parts[part][length] = '\0';
}

/* The rest of the name from that field on, counting from 0. */
static const char *field_at(const char *name, unsigned index)
{
    for (; index; index--) {
        name += strcspn(name, ".");
        name += *name == '.';
    }
    return name;
}

/* What follows these families is a name or a number of one case. */
static bool names_no_operation(const char *name)
{
    return starts_with(name, PINNED_PREFIX) || starts_with(name, SHADER_PREFIX) ||
           starts_with(name, RANDOM_CASE_PREFIX);
}

/* Whole shaders have a grammar of their own: context.OP.TYPE.SIDE-NAME and kernel.NAME.TYPE. */
static ValueType whole_shader_type(const char *name, CaseParts *parts)
{
    ValueType type;
    set_part(parts, PART_MODE, field_at(name, 3));
    set_part(parts, PART_TYPE, field_at(name, 2));
    return type_parse(parts->parts[PART_TYPE], &type) ? type : (ValueType){0};
}

CaseParts case_parts(const char *name)
{
    NameFacts facts = name_facts(name);
    CaseParts parts = {.measures_cost = facts.topic == CODEGEN_COST};
    set_part(&parts, PART_FAMILY, name);
    if (!names_no_operation(name))
        set_part(&parts, PART_OP, field_at(name, 1));
    if (starts_with(name, "context.") || starts_with(name, "kernel."))
        facts.type = whole_shader_type(name, &parts);
    char buffer[MODE_NAME_SIZE];
    if (MODE_BIT(facts.mode.kind) & (SCAN_MODES | MODE_BIT(MODE_CLUSTERED)))
        set_part(&parts, PART_MODE, mode_name(facts.mode, buffer));
    set_part(&parts, PART_TYPE, facts.type.width ? scalar_info[facts.type.scalar].name : "");

    bool uniform = facts.uniform_flow || facts.uniform_operand;
    parts.complexity = facts.type.width + (uniform ? 0 : DIVERGENCE_COST);
    for (; *name; name = field_at(name, 1))
        parts.complexity += FIELD_COST;
    return parts;
}
