/* The loops that stand for several accesses to one buffer's array. Each is a function of its own,
 * so that no block of the shader has to be split. */
#pragma once

#include "base/spirv_module.h"

enum { MOST_TRIPS = 32 };

/* Trip i is about the element at `first_index + i * step`. */
typedef struct {
    const SpirvOp *chain;             /* the OpAccessChain of one of the accesses */
    uint32_t value_type, first_index; /* ids */
    uint32_t step, trips;
} AccessLoop;

/* These add the function, and a call of it before `place`. This gives an array of the elements. */
uint32_t call_load_loop(SpirvModule *module, SpirvOp *place, AccessLoop loop);
/* Trip i stores values[i], which may be 0 for none, if bit i of the uint `mask` is set. */
void call_store_loop(SpirvModule *module, SpirvOp *place, AccessLoop loop, uint32_t mask,
                     const uint32_t values[MOST_TRIPS]);
