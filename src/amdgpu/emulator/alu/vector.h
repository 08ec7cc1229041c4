/* A decoded instruction of the vector ALU: a kernel, and what happens on the way in and out. */
#pragma once

#include "amdgpu/emulator/alu/table.h"
#include "amdgpu/emulator/lanes/route.h"

/* Part of a register, chosen by SDWA or op_sel. */
typedef struct {
    unsigned shift, bits;
} RegisterPart;

typedef enum { FROM_VGPR, FROM_SCALAR, FROM_MASK } VectorSourceKind;

/* The members apply in their order here. */
typedef struct {
    VectorSourceKind kind;
    unsigned vgpr, words;
    ScalarSource scalar;
    const uint32_t *spread; /* optional: a constant's low word, once for each lane */
    RegisterPart field;
    bool sign_extend;
    bool from_half;       /* converted to single precision */
    uint32_t clear, flip; /* the sign bit, for abs and neg, in the highest word */
} VectorSource;

typedef enum { REST_ZEROED, REST_SIGNED, REST_KEPT } RestOfRegister;

/* A new modifier here needs a test in is_simple, too. */
typedef struct {
    const VectorOperation *operation;
    unsigned source_count;
    VectorSource sources[MAX_SOURCES];
    const Route *dpp; /* may be NULL */
    unsigned dpp_source;
    unsigned mode_cleared, mode_set; /* bits of the float mode that this instruction overrides */
    bool ignores_mode;               /* it has no floats */

    double scale; /* the output modifier */
    bool clamp;   /* a float, to [0, 1] */
    unsigned destination;
    RegisterPart field;
    RestOfRegister rest; /* what becomes of the bits outside the field */

    unsigned mask_destination; /* of a carry or a comparison */
    unsigned relations;        /* under which a comparison holds */
    bool writes_exec;
} VectorStep;

static inline bool source_is_modified(const VectorSource *source)
{
    return source->field.bits < 32 || source->from_half || source->clear || source->flip;
}

/* Each takes a VectorStep; run_packed takes two, for the low and the high half. run_simple_vector
 * is a shortcut for whole 32-bit values with no modifier but DPP, which most instructions are. */
void run_simple_vector(Wave *wave, const void *detail);
void run_vector(Wave *wave, const void *detail);
void run_vector_comparison(Wave *wave, const void *detail);
/* The scalar unit's float instructions, whose sources are all scalar, and whose destination is. */
void run_scalar_float(Wave *wave, const void *detail);
void run_scalar_float_comparison(Wave *wave, const void *detail);
void run_packed(Wave *wave, const void *detail);
