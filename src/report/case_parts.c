#include "report/case_parts.h"

#include "cases/case_name.h"
#include "ir/mode_name.h"

#include <string.h>

enum { FIELD_COST = 8, DIVERGENCE_COST = 4 };

static void set_part(CaseParts *parts, NamePart part, const char *text)
{
    size_t length = MIN(strcspn(text, "."), sizeof parts->parts[part] - 1);
    memcpy(parts->parts[part], text, length);
}

CaseParts case_parts(const char *name)
{
    NameFacts facts = name_facts(name);
    bool uniform = facts.uniform_flow || facts.uniform_operand;
    CaseParts parts = {.complexity = facts.type.width + (uniform ? 0 : DIVERGENCE_COST),
                       .measures_cost = facts.topic == CODEGEN_COST};
    for (unsigned index = 0; *name; index++) {
        if (index <= PART_OP)
            set_part(&parts, (NamePart)index, name);
        parts.complexity += FIELD_COST;
        name += strcspn(name, ".");
        name += *name == '.';
    }
    char buffer[MODE_NAME_SIZE];
    if (MODE_BIT(facts.mode.kind) & (SCAN_MODES | MODE_BIT(MODE_CLUSTERED)))
        set_part(&parts, PART_MODE, mode_name(facts.mode, buffer));
    if (facts.type.width)
        set_part(&parts, PART_TYPE, scalar_info[facts.type.scalar].name);
    return parts;
}
