#include "target/amd/operand.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    unsigned index, count;
} named_registers[] = {
    {"vcc", REGISTER_VCC, 2},
    {"vcc_lo", REGISTER_VCC, 1},
    {"vcc_hi", REGISTER_VCC + 1, 1},
    {"exec", REGISTER_EXEC, 2},
    {"exec_lo", REGISTER_EXEC, 1},
    {"exec_hi", REGISTER_EXEC + 1, 1},
    {"m0", REGISTER_M0, 1},
    {"null", REGISTER_NULL, 1},
    {"scc", REGISTER_SCC, 1},
    {"src_scc", REGISTER_SCC, 1},
    {"flat_scratch_lo", REGISTER_FLAT_SCRATCH, 1},
    {"flat_scratch_hi", REGISTER_FLAT_SCRATCH + 1, 1},
};

static bool unwrap(char **token, const char *before, const char *after)
{
    size_t length = strlen(*token);
    if (length <= strlen(before) + strlen(after) || !starts_with(*token, before) ||
        !ends_with(*token, after))
        return false;
    (*token)[length - strlen(after)] = '\0';
    *token += strlen(before);
    return true;
}

/* "v3" or "s[4:7]" */
static bool parse_register(const char *token, Operand *operand)
{
    bool range = token[1] == '[';
    char *end;
    unsigned long first = strtoul(token + 1 + range, &end, 10), last = first;
    if (range && *end == ':')
        last = strtoul(end + 1, &end, 10);
    operand->kind = token[0] == 'v' ? OPERAND_VGPR : OPERAND_SGPR;
    operand->index = (unsigned)first;
    operand->count = (unsigned)(last - first + 1);
    return strcmp(end, range ? "]" : "") == 0 && first <= last &&
           last < (token[0] == 'v' ? VGPR_COUNT : NUMBERED_SGPRS);
}

static bool parse_number(const char *token, Operand *operand)
{
    bool negative = token[0] == '-';
    if (parse_u64(token + negative, &operand->bits)) {
        operand->kind = starts_with(token + negative, "0x") ? OPERAND_LITERAL : OPERAND_INTEGER;
        operand->bits = negative ? -operand->bits : operand->bits;
        return true;
    }
    char *end;
    operand->kind = OPERAND_FLOAT;
    operand->real = strtod(token, &end);
    return *end == '\0';
}

bool operand_parse(char *token, Operand *operand)
{
    operand->negate =
        unwrap(&token, "neg(", ")") ||
        (token[0] == '-' && !isdigit((unsigned char)token[1]) && unwrap(&token, "-", ""));
    operand->absolute = unwrap(&token, "|", "|") || unwrap(&token, "abs(", ")");
    operand->sign_extend = unwrap(&token, "sext(", ")");
    operand->text = token;
    if ((token[0] == 'v' || token[0] == 's') &&
        (token[1] == '[' || isdigit((unsigned char)token[1])))
        return parse_register(token, operand);
    if (token[0] == '-' || isdigit((unsigned char)token[0]))
        return parse_number(token, operand);
    operand->kind = OPERAND_SYMBOL;
    for (size_t i = 0; i < COUNT_OF(named_registers); i++) {
        if (strcmp(token, named_registers[i].name) == 0) {
            operand->kind = OPERAND_SGPR;
            operand->index = named_registers[i].index;
            operand->count = named_registers[i].count;
        }
    }
    return true;
}
