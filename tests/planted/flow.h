/* How values flow between instructions: operands, their producers, and their users. */
#pragma once

#include "module.h"

/* The word that holds its first operand, past any scope, mode or pointer. */
unsigned first_operand_word(const SpirvOp *op);
/* The word that holds that operand; 0 if it has none. A loop's phi has its first value first. */
unsigned operand_word(const SpirvModule *module, const SpirvOp *op, unsigned index);
/* The operand's definition, or NULL. */
SpirvOp *operand_of(const SpirvModule *module, const SpirvOp *op, unsigned index);

/* Looks through what costs no instruction: copies, changes of signedness, and members taken out of
 * a composite that was just put together. */
SpirvOp *producer_of(const SpirvModule *module, SpirvOp *value);
/* Whether a compiler would merge the two into one value. */
bool is_same_value(const SpirvModule *module, SpirvOp *left, SpirvOp *right);
/* Whether it only computes a value from its operands. Every extended instruction counts. */
bool is_arithmetic(const SpirvOp *op);
bool is_commutative(const SpirvOp *op);
bool is_loop_phi(const SpirvOp *op);

typedef struct {
    SpirvOp *user;
    unsigned index; /* of the operand */
} Use;

typedef struct {
    Use *items;
    size_t count;
} Uses;

/* The uses of each producer, by its id. */
const Uses *index_uses(const SpirvModule *module);
