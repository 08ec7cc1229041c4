#include "cases/codegen_name.h"

#include "base/text.h"

#include <stdio.h>

/* Costs are compared across drivers, so they all come from the one smallest shader. */
static const char cost_fields[] = ".uniform.varying.record-bare";

static const char *const topics[CODEGEN_COUNT] = {"", "cost", "dpp", "subtract", "append"};

Codegen codegen_named(const char *topic)
{
    Codegen found = CODEGEN_COUNT - 1;
    while (found != CODEGEN_NONE && strcmp(topics[found], topic) != 0)
        found--;
    return found;
}

const char *codegen_name(Arena *arena, Codegen topic, const char *ordinary_name)
{
    size_t family = strcspn(ordinary_name, "."), length = strlen(ordinary_name);
    if (topic == CODEGEN_COST && ends_with(ordinary_name, cost_fields))
        length -= strlen(cost_fields);
    return arena_printf(arena, CODEGEN_PREFIX "%s.%.*s-%.*s", topics[topic], (int)family,
                        ordinary_name, (int)(length - family - 1), ordinary_name + family + 1);
}

bool codegen_unname(const char *name, Codegen *topic, char *ordinary_name, size_t size,
                    Error *error)
{
    name += strlen(CODEGEN_PREFIX);
    size_t length = strcspn(name, ".");
    snprintf(ordinary_name, size, "%.*s", (int)length, name);
    *topic = codegen_named(ordinary_name);
    if (*topic == CODEGEN_NONE)
        return error_set(error, "the topics are cost, dpp, subtract and append");
    snprintf(ordinary_name, size, "%s%s", name + length + (name[length] == '.'),
             *topic == CODEGEN_COST ? cost_fields : "");
    char *dash = ordinary_name + strcspn(ordinary_name, "-.");
    if (*dash != '-')
        return error_set(error,
                         "the topic is followed by a family and an operation, as in khr-add");
    *dash = '.';
    return true;
}
