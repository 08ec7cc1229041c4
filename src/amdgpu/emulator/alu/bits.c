#include "amdgpu/emulator/alu/bits.h"

#include "base/text.h"

#include <string.h>

static const struct {
    const char *prefix;
    unsigned relations;
} conditions[] = {
    {"f_", 0},
    {"lt_", LESS},
    {"eq_", EQUAL},
    {"le_", LESS | EQUAL},
    {"gt_", GREATER},
    {"lg_", LESS | GREATER},
    {"ne_", LESS | GREATER},
    {"ge_", GREATER | EQUAL},
    {"o_", LESS | EQUAL | GREATER},
    {"u_", UNORDERED},
    {"nge_", UNORDERED | LESS},
    {"nlg_", UNORDERED | EQUAL},
    {"ngt_", UNORDERED | LESS | EQUAL},
    {"nle_", UNORDERED | GREATER},
    {"neq_", UNORDERED | LESS | GREATER},
    {"nlt_", UNORDERED | GREATER | EQUAL},
    {"t_", UNORDERED | LESS | EQUAL | GREATER},
    {"tru_", UNORDERED | LESS | EQUAL | GREATER},
};

bool parse_condition(const char *text, unsigned *relations, const char **type)
{
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        if (starts_with(text, conditions[i].prefix)) {
            *relations = conditions[i].relations;
            *type = text + strlen(conditions[i].prefix);
            return true;
        }
    }
    return false;
}

uint64_t reverse_bits(uint64_t value, unsigned bits)
{
    value = (value & 0x5555555555555555) << 1 | (value >> 1 & 0x5555555555555555);
    value = (value & 0x3333333333333333) << 2 | (value >> 2 & 0x3333333333333333);
    value = (value & 0x0f0f0f0f0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(value) >> (64 - bits);
}
