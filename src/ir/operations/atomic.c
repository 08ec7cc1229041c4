#include "ir/operations/tables.h"

#define ROW(op, operand, section, takes, how, does, on_signed, on_unsigned, ...)                   \
    {                                                                                              \
        op, {"${function}(${cell}(${address}), ${scope}, 0" operand ")", 0, section},              \
            .oracle = expect_atomic, .scalars = WIDE_INTEGERS, .only_width = 1, .combiner = (how), \
            .data = (takes),                                                                       \
            .opcodes = {[KIND_SIGNED] = (on_signed), [KIND_UNSIGNED] = (on_unsigned)},             \
            .kind = OPERATION_ATOMIC, .access = (does), __VA_ARGS__                                \
    }
#define BINARY(op, how, does, on_signed, on_unsigned)                                              \
    ROW(op, ", ${x}", "atomic.glsl#binary", DATA_COMBINED, how, does, on_signed, on_unsigned, )
#define SUBTRACT(op, x, opcode)                                                                    \
    ROW(op, ", " x, "atomic.glsl#binary", DATA_COMBINED, COMBINE_ADD, access_subtract, opcode,     \
        opcode, .subtracts = true)
#define UNARY(op, does, opcode)                                                                    \
    ROW(op, "", "atomic.glsl#unary", DATA_NONE, COMBINE_ADD, does, opcode, opcode, )

static const Operation rows[] = {
    BINARY("add", COMBINE_ADD, access_combine, SpvOpAtomicIAdd, SpvOpAtomicIAdd),
    SUBTRACT("subtract", "${x}", SpvOpAtomicISub),
    SUBTRACT("add-negated", "-(${x})", SpvOpAtomicIAdd),
    UNARY("increment", access_increment, SpvOpAtomicIIncrement),
    UNARY("decrement", access_decrement, SpvOpAtomicIDecrement),
    BINARY("min", COMBINE_MIN, access_combine, SpvOpAtomicSMin, SpvOpAtomicUMin),
    BINARY("max", COMBINE_MAX, access_combine, SpvOpAtomicSMax, SpvOpAtomicUMax),
    BINARY("and", COMBINE_AND, access_combine, SpvOpAtomicAnd, SpvOpAtomicAnd),
    BINARY("or", COMBINE_OR, access_combine, SpvOpAtomicOr, SpvOpAtomicOr),
    BINARY("xor", COMBINE_XOR, access_combine, SpvOpAtomicXor, SpvOpAtomicXor),
    BINARY("exchange", COMBINE_NONE, access_exchange, SpvOpAtomicExchange, SpvOpAtomicExchange),
};

const Family atomic_family = {"atomic", "Integer atomics, which compilers turn into scans",
                              FAMILY_ROWS(rows)};
