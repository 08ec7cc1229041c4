/* What a compute shader takes from outside: its buffers, constants and workgroup size. */
#pragma once

#include "base/memory.h"
#include "base/type.h"

typedef enum {
    SHADER_SCALAR,
    SHADER_VECTOR,
    SHADER_MATRIX, /* its elements are columns */
    SHADER_ARRAY,
    SHADER_STRUCT,
    SHADER_POINTER, /* in a buffer, a 64-bit device address */
    SHADER_OPAQUE,  /* void, a function, or what the oracle doesn't run, such as an image */
} ShaderTypeKind;

typedef struct ShaderType ShaderType;

typedef struct {
    const char *name; /* "" if the module has none */
    uint32_t offset;
    const ShaderType *type;
    uint32_t first_scalar; /* how many scalars the members before it have */
} ShaderMember;

/* A type with its layout in memory. */
struct ShaderType {
    ShaderTypeKind kind;
    Scalar scalar;   /* of a scalar, vector or matrix; SCALAR_U64 for a pointer */
    uint32_t count;  /* components, columns, elements or members; 0 for an unsized array */
    uint32_t stride; /* bytes between components, columns or elements */
    uint32_t size;   /* bytes to the end of the last scalar; an unsized array counts as empty */
    uint32_t scalar_count;
    const ShaderType *element; /* or a pointer's target, which may lead back to the pointer */
    const ShaderMember *members;
    uint32_t storage; /* a pointer's SpvStorageClass */
};

typedef enum { SHADER_STORAGE_BUFFER, SHADER_UNIFORM_BUFFER } ShaderBufferKind;

/* One descriptor. A binding that is an array of buffers gives one for each element. */
typedef struct {
    unsigned set, binding, element;
    ShaderBufferKind kind;
    const char *name; /* the variable's, or else its block's, or "" */
    /* Where several variables share the descriptor, this is the first that the code uses, and the
     * sizes are the greatest. */
    const ShaderType *type;
    size_t fixed_size;     /* bytes before the unsized array, or all of them if it has none */
    size_t unsized_stride; /* 0 if it has none */
    bool used, written;    /* by any instruction, whether or not it runs */
} ShaderBuffer;

typedef struct {
    uint32_t id; /* SpecId */
    const char *name;
    Scalar scalar;
    uint64_t bits; /* its value in this load: the one given, or else the default */
} ShaderConstant;

typedef struct {
    const char *entry_point;
    unsigned local_size[3];
    const ShaderBuffer *buffers; /* in order of set, binding and element */
    size_t buffer_count;
    const ShaderType *push_constants; /* NULL if there are none */
    size_t shared_bytes;              /* of the variables that it uses, without padding */
    size_t private_scalars;           /* in the variables that each invocation has */
    const ShaderConstant *constants;
    size_t constant_count;
    bool uses_addresses; /* it follows buffer device addresses */
    bool uses_subgroups; /* it has a subgroup operation, barrier or built-in variable */
    /* Result ids of the instructions that a dispatch records: see
     * recording.h. Each gives a scalar or a vector. */
    const uint32_t *recorded_atomics, *subgroup_operations;
    size_t recorded_atomic_count, subgroup_operation_count;
} ShaderInterface;

/* `leaf` is a scalar or a pointer. */
typedef void ScalarVisitor(void *context, const ShaderType *leaf, size_t offset);
/* Visits each scalar that lies wholly within `size` bytes, in the order of declaration. */
void shader_type_visit(const ShaderType *type, size_t size, ScalarVisitor *visit, void *context);

typedef struct {
    const char *path;       /* "items[3].position.y" */
    const ShaderType *leaf; /* NULL for padding */
    size_t offset;          /* where the leaf starts */
} ShaderPlace;

/* The scalar that holds this byte. */
ShaderPlace shader_type_place(Arena *arena, const ShaderType *type, size_t offset);
