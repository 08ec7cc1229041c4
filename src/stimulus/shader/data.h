/* What a shader case puts into its buffers and constants, and what its author expects back. */
#pragma once

#include "stimulus/shader/region.h"

enum { LEAST_UNSIZED_ELEMENTS = 1024, MOST_SHADER_BUFFERS = 63, MOST_SHADER_PUSH_BYTES = 128 };

/* Where one buffer's address goes. */
typedef struct {
    const FilledBuffer *holder;
    size_t offset;
    size_t target;
} AddressSlot;

typedef struct {
    FilledBuffer *buffers; /* the interface's, in its order; then those that addresses lead to */
    size_t buffer_count;
    FilledBuffer *push; /* of no type if the shader has none */
    AddressSlot *slots;
    size_t slot_count;
    size_t invocations;
} ShaderData;

/* The values that the case gives to the interface's specialization constants. */
bool shader_constants_given(Arena *arena, const ShaderCase *shader,
                            const ShaderInterface *interface, ShaderConstant **constants,
                            size_t *count, Error *error);

/* The seed and the name decide the random values. */
bool shader_data_make(Arena *arena, const ShaderCase *shader, const ShaderInterface *interface,
                      uint64_t seed, const char *name, ShaderData *data, Error *error);
/* Takes an address for each buffer. */
void shader_data_set_addresses(const ShaderData *data, const uint64_t *addresses);

typedef struct {
    const ShaderInput *input;
    size_t buffer, offset;
    Scalar scalar;
    uint64_t bits;
} ExpectedScalar;

typedef void ExpectedVisitor(void *context, const ExpectedScalar *expected);
/* Fails if an expectation doesn't fit the buffers. Without `visit` it checks only that. */
bool shader_data_visit_expected(Arena *arena, const ShaderCase *shader, const ShaderData *data,
                                ExpectedVisitor *visit, void *context, Error *error);
