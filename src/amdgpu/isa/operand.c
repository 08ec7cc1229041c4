#include "amdgpu/isa/operand.h"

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
    {"flat_scratch", REGISTER_FLAT_SCRATCH, 2},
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

typedef struct {
    const char *prefix;
    OperandKind kind;
    unsigned first, count;
} RegisterFile;

static const RegisterFile register_files[] = {
    {"v", OPERAND_VGPR, 0, VGPR_COUNT},
    {"s", OPERAND_SGPR, 0, REGISTER_VCC + 2}, /* a run may end in VCC */
    {"ttmp", OPERAND_SGPR, REGISTER_TTMP, TTMP_COUNT},
};

/* What follows the prefix in "v3", "v3.h" or "s[4:7]" */
static bool parse_register(const RegisterFile *file, const char *number, Operand *operand)
{
    bool range = *number == '[';
    char *end;
    unsigned long first = strtoul(number + range, &end, 10), last = first;
    if (range && *end == ':')
        last = strtoul(end + 1, &end, 10);
    operand->high_half = strcmp(end, ".h") == 0;
    if (file->kind == OPERAND_VGPR && (operand->high_half || strcmp(end, ".l") == 0))
        end += strlen(end);
    operand->kind = file->kind;
    operand->index = file->first + (unsigned)first;
    operand->count = (unsigned)(last - first + 1);
    return strcmp(end, range ? "]" : "") == 0 && first <= last && last < file->count;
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
    unwrap(&token, "lit(", ")"); /* a literal that could have been an inline constant */
    operand->text = token;
    for (size_t i = 0; i < COUNT_OF(register_files); i++) {
        const char *number = after_prefix(token, register_files[i].prefix);
        if (number && (*number == '[' || isdigit((unsigned char)*number)))
            return parse_register(&register_files[i], number, operand);
    }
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
