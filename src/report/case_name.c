#include "report/case_name.h"

#include "base/text.h"
#include "base/type.h"

#include <stdio.h>

static bool is_mode(const char *field)
{
    return !strcmp(field, "reduce") || !strcmp(field, "inclusive") || !strcmp(field, "exclusive") ||
           starts_with(field, "clustered");
}

CaseName case_name_parse(const char *name)
{
    enum { FIELD_COST = 8, FLOW_COST = 4 };
    CaseName parsed = {.complexity = strstr(name, ".uniform") ? 0 : FLOW_COST};
    for (unsigned index = 0; *name; index++) {
        char field[sizeof parsed.parts[0]];
        size_t length = strcspn(name, ".");
        snprintf(field, sizeof field, "%.*s", (int)MIN(length, sizeof field - 1), name);
        name += length + (name[length] == '.');

        ValueType type;
        NamePart part = index <= PART_OP ? (NamePart)index : PART_COUNT;
        if (index > PART_FAMILY && type_parse(field, &type)) {
            part = PART_TYPE;
            parsed.complexity += type.width;
            snprintf(field, sizeof field, "%s", scalar_info[type.scalar].name);
        } else if (index > PART_OP && is_mode(field)) {
            part = PART_MODE;
        }
        if (part != PART_COUNT && !parsed.parts[part][0])
            memcpy(parsed.parts[part], field, strlen(field));
        parsed.complexity += FIELD_COST;
    }
    return parsed;
}
