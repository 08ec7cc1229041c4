#include "ir/operations/tables.h"

#define ROW(op, operand, section, takes, how, does, on_signed, on_unsigned)                        \
    {                                                                                              \
        op, {"${function}(${cell}(${address}), ${scope}, 0" operand ")", 0, section},              \
            expect_atomic, WIDE_INTEGERS, 1,                                                       \
            .combiner = (how), .data = (takes),                                                    \
            .opcodes = {[KIND_SIGNED] = (on_signed), [KIND_UNSIGNED] = (on_unsigned)},             \
            .kind = OPERATION_ATOMIC, .access = (does)                                             \
    }
#define BINARY(op, x, how, does, on_signed, on_unsigned)                                           \
    ROW(op, ", " x, "atomic.glsl#binary", DATA_COMBINED, how, does, on_signed, on_unsigned)
#define UNARY(op, does, opcode)                                                                    \
    ROW(op, "", "atomic.glsl#unary", DATA_NONE, COMBINE_ADD, does, opcode, opcode)

static const Operation rows[] = {
    BINARY("add", "${x}", COMBINE_ADD, access_combine, SpvOpAtomicIAdd, SpvOpAtomicIAdd),
    BINARY("subtract", "${x}", COMBINE_ADD, access_subtract, SpvOpAtomicISub, SpvOpAtomicISub),
    BINARY("add-negated", "-(${x})", COMBINE_ADD, access_subtract, SpvOpAtomicIAdd,
           SpvOpAtomicIAdd),
    UNARY("increment", access_increment, SpvOpAtomicIIncrement),
    UNARY("decrement", access_decrement, SpvOpAtomicIDecrement),
    BINARY("min", "${x}", COMBINE_MIN, access_combine, SpvOpAtomicSMin, SpvOpAtomicUMin),
    BINARY("max", "${x}", COMBINE_MAX, access_combine, SpvOpAtomicSMax, SpvOpAtomicUMax),
    BINARY("and", "${x}", COMBINE_AND, access_combine, SpvOpAtomicAnd, SpvOpAtomicAnd),
    BINARY("or", "${x}", COMBINE_OR, access_combine, SpvOpAtomicOr, SpvOpAtomicOr),
    BINARY("xor", "${x}", COMBINE_XOR, access_combine, SpvOpAtomicXor, SpvOpAtomicXor),
    BINARY("exchange", "${x}", COMBINE_NONE, access_exchange, SpvOpAtomicExchange,
           SpvOpAtomicExchange),
};

const Family atomic_family = {"atomic", "Integer atomics, which compilers turn into scans",
                              FAMILY_ROWS(rows)};
