/* What each family of instructions uses to decode its own. A helper that meets something wrong
 * records the first complaint and returns a harmless value, so that callers need no checks. */
#pragma once

#include "amdgpu/emulator/wave.h"
#include "amdgpu/isa/names.h"
#include "amdgpu/outcome.h"

typedef enum {
    DATA_NONE,
    DATA_U16,
    DATA_I16,
    DATA_F16,
    DATA_U32,
    DATA_I32,
    DATA_F32,
    DATA_U64,
    DATA_I64,
    DATA_F64,
    DATA_MASK, /* a bit for each lane, in one scalar register or a pair */
} DataType;

static inline unsigned data_bits(DataType type)
{
    return type >= DATA_U64 ? 64 : type >= DATA_U32 ? 32 : 16;
}

static inline bool data_is_float(DataType type)
{
    return type == DATA_F16 || type == DATA_F32 || type == DATA_F64;
}

typedef struct {
    Arena *arena;
    const ShaderConfig *config;
    const Assembly *assembly;
    const Instruction *instruction;
    MachineStep *step;
    char name[MAX_NAME]; /* the mnemonic, as the tables spell it */
    unsigned operands_taken;
    uint32_t modifiers_taken; /* a bit for each; any left over is refused */
    Error *error;
    GpuOutcome result;
} Decoder;

void decoder_fail(Decoder *decoder, const char *format, ...) PRINTF_LIKE(2, 3);
/* The same for what the ISA forbids, which is the compiler's fault. */
void decoder_forbid(Decoder *decoder, const char *cause);
bool decoder_is(const Decoder *decoder, const char *name);
/* The row, in an array of structs that start with a name, for this name. NULL if there is none. */
const void *find_row(const void *rows, size_t count, size_t size, const char *name);
#define FIND_ROW(rows, name) find_row((rows), COUNT_OF(rows), sizeof *(rows), (name))

/* Operands are taken from left to right. */
const Operand *peek_operand(const Decoder *decoder);
const Operand *take_operand(Decoder *decoder);
unsigned take_vgprs(Decoder *decoder, unsigned count, RegisterRole role);
unsigned take_sgprs(Decoder *decoder, unsigned count, RegisterRole role);
ScalarSource take_scalar(Decoder *decoder, DataType type);
/* The same for an operand already taken, whose wrappers the caller deals with. */
ScalarSource scalar_source(Decoder *decoder, const Operand *operand, DataType type);
/* The functions above note the registers that they give. This is for any others. */
void note_use(Decoder *decoder, unsigned first, unsigned count, RegisterRole role);
unsigned data_words(const Decoder *decoder, DataType type);

/* NULL if the instruction lacks it. */
const char *take_modifier(Decoder *decoder, const char *name);
unsigned take_number(Decoder *decoder, const char *name, unsigned absent, unsigned limit);
/* A list such as "[1,0,1]", packed with `bits` for each item and the first item lowest. */
unsigned take_list(Decoder *decoder, const char *name, unsigned bits, unsigned absent);
unsigned parse_list(Decoder *decoder, const char *items, unsigned bits);

/* Sets the step's function, and gives a zeroed detail for it. */
void *step_detail(Decoder *decoder, void (*run)(Wave *, const void *), size_t size);
