/* The syntax of one operand. */
#pragma once

#include "base/common.h"

/* Named scalar registers follow the numbered ones, as they do in GFX10's encoding. */
enum {
    NUMBERED_SGPRS = 106,
    REGISTER_VCC = 106,
    REGISTER_TTMP = 108,
    TTMP_COUNT = 16,
    REGISTER_M0 = 124,
    REGISTER_NULL = 125,
    REGISTER_EXEC = 126,
    REGISTER_SCC = 128,
    REGISTER_FLAT_SCRATCH = 130,
    VGPR_COUNT = 256,
};

typedef enum {
    OPERAND_SGPR,
    OPERAND_VGPR,
    OPERAND_INTEGER, /* written in decimal, so an inline constant */
    OPERAND_LITERAL, /* written in hexadecimal */
    OPERAND_FLOAT,
    OPERAND_SYMBOL, /* a label, "off", "vmcnt(0)", "compute_lds@abs32@lo" */
} OperandKind;

typedef struct {
    OperandKind kind;
    const char *text;      /* without the three wrappers below */
    unsigned index, count; /* registers: s[4:7] is 4 and 4 */
    uint64_t bits;         /* integers, in two's complement */
    double real;
    bool negate, absolute, sign_extend;
    bool high_half; /* v3.h */
} Operand;

/* Cuts up `token`, and keeps a pointer into it. Fails on a register that doesn't exist. */
bool operand_parse(char *token, Operand *operand);
