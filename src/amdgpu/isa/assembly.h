/* AMD machine code, parsed from the text that LLVM's disassembler and RADV's compilers print. This
 * is syntax alone: nothing here knows what an instruction does. */
#pragma once

#include "amdgpu/isa/operand.h"
#include "base/error.h"
#include "base/memory.h"

typedef struct {
    const char *name;  /* "row_shr" */
    const char *value; /* "1", "[0,1,2,3]"; "" for a bare one such as "offen" */
} Modifier;

enum { MAX_OPERANDS = 6, MAX_MODIFIERS = 12, MAX_ENCODING_WORDS = 4 };

typedef struct {
    const char *mnemonic; /* "v_add_u32" */
    const char *suffix;   /* "", "_e32", "_e64", "_sdwa", "_dpp" or "_e64_dpp" */
    Operand operands[MAX_OPERANDS];
    unsigned operand_count;
    Modifier modifiers[MAX_MODIFIERS];
    unsigned modifier_count;
    uint32_t words[MAX_ENCODING_WORDS]; /* the encoding, where the line's comment gives it */
    unsigned word_count;
    unsigned offset;  /* in bytes from the first instruction, by those encodings */
    bool dual;        /* issued together with the next one: the first half of "x :: y" */
    unsigned line;    /* counts from 1 */
    const char *text; /* the line, without its comment */
} Instruction;

typedef struct {
    const char *name; /* without the ".L" that LLVM puts before it in a branch */
    size_t instruction;
} Label;

typedef struct {
    Instruction *instructions;
    size_t count;
    Label *labels;
    size_t label_count;
} Assembly;

bool assembly_parse(Arena *arena, const char *text, Assembly *assembly, Error *error);
/* NULL if there is none. */
const Label *assembly_label(const Assembly *assembly, const char *name);
/* The modifier's value, or NULL if the instruction lacks it. */
const char *instruction_modifier(const Instruction *instruction, const char *name);
