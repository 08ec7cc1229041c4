/* Writes SPIR-V arithmetic, converting operands as C would, and spreading scalars over vectors. */
#pragma once

#include "module.h"

/* New instructions go before `at`. */
typedef struct {
    SpirvModule *module;
    SpirvOp *at;
} Cursor;

/* Without an id it is a bare number, which takes the type of whatever it meets. */
typedef struct {
    uint32_t id;
    ValueType type;
    uint64_t number;
} Value;

extern const ValueType word_type;

Value value_number(uint64_t number);
Value value_defined_by(const SpirvModule *module, const SpirvOp *op);
Value value_constant(Cursor cursor, ValueType type, uint64_t bits);
Value value_emit(Cursor cursor, SpvOp code, ValueType type, Spirv operands);
Value value_convert(Cursor cursor, Value value, ValueType type);
/* The same bits as an unsigned integer. */
Value value_bits(Cursor cursor, Value value);
Value value_select(Cursor cursor, Value condition, Value yes, Value no);

bool is_operator(const char *symbol);
/* Takes C's symbol, with = for ==. Bitwise operators work on a float's bits. */
Value value_operate(Cursor cursor, const char *symbol, Value left, Value right);
