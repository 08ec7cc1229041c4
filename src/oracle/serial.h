/* Whether some serial order explains the atomic accesses to one memory cell.
 *
 * Mutually atomic read-modify-writes of one location happen in a single order, and each reads what
 * the one before it wrote (Vulkan, Memory Model, Scoped Modification Order). Which invocation goes
 * first is open (Vulkan, Shader Memory Access Ordering). */
#pragma once

#include "base/memory.h"
#include "oracle/tangle.h"

typedef struct {
    uint64_t found, left; /* the cell's value before and after */
} Access;

/* What a lane did to its cell, given its operand and the result that it got. */
typedef Access AccessFunction(Scalar scalar, Combiner combiner, uint64_t operand, uint64_t result);

AccessFunction access_combine, access_subtract, access_increment, access_decrement, access_exchange,
    access_consume, access_compare_exchange;

/* A compare-exchange takes its comparator from the operand's bits 0 and 1, and its new value from
 * bits 2 and 3. This is the value that the lowest two bits stand for, as in shaders/atomic.glsl. */
uint64_t compare_exchange_state(Scalar scalar, uint64_t bits);

/* The same bits for values that count as one: the two zeros of a float, and all its NaNs
 * (SPV_EXT_shader_atomic_float_min_max). Accesses and histories hold only these. */
uint64_t cell_value(Scalar scalar, uint64_t bits);

typedef struct {
    uint64_t first, last; /* the cell's value before and after all accesses */
    const Access *accesses;
    size_t count;
} History;

typedef struct {
    bool explained;
    /* The rest is set only where no order will do. */
    const bool *stray;  /* for each access: it found a value that no order leaves for it */
    uint64_t unclaimed; /* a value that the cell must have held, and that nobody went on from */
} Ordering;

/* Room to order histories of up to `most` accesses. */
typedef struct Orderer Orderer;
Orderer *orderer_new(Arena *arena, size_t most);
/* The answer lasts until the next call. */
Ordering find_order(Orderer *orderer, History history);

/* For accesses whose results were not kept: a last value that `operands` can leave, which is
 * `history.last` if they can leave that. */
uint64_t possible_last_value(AccessFunction *access, Scalar scalar, Combiner combiner,
                             History history, const uint64_t *operands);

extern const char serial_rule[], queue_rule[];
