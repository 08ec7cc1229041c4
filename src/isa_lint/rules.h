/* The rules that look for a missed optimization in AMD machine code. */
#pragma once

#include "amdgpu/chip.h"
#include "amdgpu/isa/assembly.h"
#include "oracle/verdict.h"

typedef struct {
    Arena *arena;
    Generation generation;
    Assembly code;
    /* The shader's operation leaves undefined what a lane reads from an inactive one. */
    bool inactive_reads_undefined;
} Listing;

/* A pass, a warning that quotes the instructions, or an error if the rule can't tell. */
typedef struct {
    Status status;
    const char *rule, *message;
} Remark;

typedef Remark CodeRule(const Listing *listing);

/* dpp.c */
CodeRule check_dpp_combining;
/* atomics.c. Each takes the shader to have one atomic operation: a subtraction, or a count. */
CodeRule check_atomic_subtract, check_append;
