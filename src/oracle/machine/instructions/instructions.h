/* Each file of this folder decodes one kind of instruction, and has the micro-operations that those
 * become. */
#pragma once

#include "oracle/machine/load/loader.h"

InstructionDecoder decode_integer, decode_composite, decode_float, decode_matrix, decode_access,
    decode_atomic, decode_group, decode_flow, decode_terminator;
/* For an OpExtInst of GLSL.std.450, or of SPV_AMD_shader_ballot. */
InstructionDecoder decode_glsl_integer, decode_glsl_float, decode_glsl_packing, decode_amd_ballot;
enum { EXTENDED_OPCODE_WORD = 4, EXTENDED_OPERANDS_WORD = 5 };

/* instructions.c */

bool is_non_semantic(const Loader *loader, const SpirvOp *op);
void refuse_instruction(Loader *loader, const SpirvOp *op);

/* integer.c */

/* Applies the integer instruction, or that of GLSL.std.450, to operands of one type. */
uint32_t emit_integer(Loader *loader, SpvOp code, Scalar scalar, uint32_t a, uint32_t b);
uint32_t emit_glsl_integer(Loader *loader, uint32_t code, Scalar scalar, uint32_t a, uint32_t b);
/* Extends with zeros or with the sign, or truncates. */
uint32_t emit_resize(Loader *loader, Scalar from, Scalar to, bool is_signed, uint32_t a);

/* integer_ceiling.c */

/* How the ceiling of a result follows from those of its two operands. */
typedef enum {
    CEILING_NONE,
    CEILING_LESSER,
    CEILING_GREATER,
    CEILING_SIGNED_LESSER,
    CEILING_SIGNED_GREATER,
    CEILING_SUM,
    CEILING_PRODUCT,
    CEILING_REMAINDER,
    CEILING_SHIFTED,
} CeilingRule;

/* For lanes whose result is unspecified. The micro-operation's flags are its CeilingRule. */
void set_integer_ceilings(SubgroupRun *sub, const MicroOp *op, LaneMask lanes);

/* composite.c */

void decode_construct(Loader *loader, const SpirvOp *op);
void emit_copy(Loader *loader, uint32_t to, uint32_t from);
uint32_t emit_select(Loader *loader, uint32_t condition, uint32_t yes, uint32_t no);
/* The value, which is unspecified where the condition holds. `text` follows "line 14". */
uint32_t emit_undefined_if(Loader *loader, uint32_t condition, uint32_t value, const char *text);
uint32_t emit_undefined(Loader *loader, const char *text);

/* bitcast.c */

InstructionDecoder decode_bitcast;
/* Registers of one type, as those of another with as many bits in all. */
void emit_bitcast(Loader *loader, Scalar from, const uint32_t *in, uint32_t count, Scalar to,
                  uint32_t *out);

/* float.c */

/* Makes a float result advisory if the instruction is decorated RelaxedPrecision. */
void relax_precision(Loader *loader, const SpirvOp *op);

/* access.c */

/* Leaves `number` registers from `out` on without a value. */
MicroFunction run_forget;
/* The micro-operation's pointer and flags for an access, which is noted as a use of the memory. */
MicroOp access_through(Loader *loader, const IdInfo *pointer, Scalar scalar, bool writes);
void emit_store(Loader *loader, const IdInfo *pointer, const uint32_t *registers, uint32_t count,
                uint32_t memory_operands);

/* pointer.c */

InstructionDecoder decode_pointer;
static inline bool storage_is_registers(uint32_t storage)
{
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
           storage == SpvStorageClassInput;
}

/* atomic.c */

/* Lists those whose results are used. */
void finish_atomics(Loader *loader);
/* Notes that the module has an instruction with these SpvMemorySemantics. */
void note_semantics(Loader *loader, uint32_t semantics);
