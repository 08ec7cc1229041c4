#include "ir/operations/tables.h"

#define CALL(rest) "${function}(${cell}(${address}), ${scope}, 0" rest ")"
#define ROW(op, code, section, types, takes, how, does, ...)                                       \
    {                                                                                              \
        op, {code, 0, "atomic.glsl#" section},                                                     \
            .oracle = expect_atomic, .scalars = (types), .only_width = 1, .combiner = (how),       \
            .data = (takes), .kind = OPERATION_ATOMIC, .access = (does), __VA_ARGS__               \
    }
#define OPCODES(on_signed, on_unsigned, on_float)                                                  \
    .opcodes = {GROUP_OPCODES(on_signed, on_unsigned, on_float)}
#define OPCODE(code) OPCODES(code, code, code)

#define BINARY(op, types, how, does, ...)                                                          \
    ROW(op, CALL(", ${x}"), "binary", types, DATA_COMBINED, how, does, __VA_ARGS__)
#define ON_NUMBERS(op, how, does, ...) BINARY(op, WIDE_INTEGERS | FLOATS, how, does, __VA_ARGS__)
#define BITWISE(op, how, code) BINARY(op, WIDE_INTEGERS, how, access_combine, OPCODE(code))
#define OTHER_SIGN(op, types, how, code)                                                           \
    BINARY(op, WIDE_INTEGERS &(types), how, access_combine, OPCODE(code), .other_sign = true)
#define SUBTRACT(op, x, code)                                                                      \
    ROW(op, CALL(", " x), "binary", WIDE_INTEGERS, DATA_COMBINED, COMBINE_ADD, access_subtract,    \
        OPCODE(code), .subtracts = true)
#define UNARY(op, does, code)                                                                      \
    ROW(op, CALL(""), "unary", WIDE_INTEGERS, DATA_NONE, COMBINE_ADD, does, OPCODE(code))

static const Operation rows[] = {
    ON_NUMBERS("add", COMBINE_ADD, access_combine,
               OPCODES(SpvOpAtomicIAdd, SpvOpAtomicIAdd, SpvOpAtomicFAddEXT)),
    SUBTRACT("subtract", "${x}", SpvOpAtomicISub),
    SUBTRACT("add-negated", "-(${x})", SpvOpAtomicIAdd),
    UNARY("increment", access_increment, SpvOpAtomicIIncrement),
    UNARY("decrement", access_decrement, SpvOpAtomicIDecrement),
    ON_NUMBERS("min", COMBINE_MIN, access_combine,
               OPCODES(SpvOpAtomicSMin, SpvOpAtomicUMin, SpvOpAtomicFMinEXT)),
    ON_NUMBERS("max", COMBINE_MAX, access_combine,
               OPCODES(SpvOpAtomicSMax, SpvOpAtomicUMax, SpvOpAtomicFMaxEXT)),
    BITWISE("and", COMBINE_AND, SpvOpAtomicAnd),
    BITWISE("or", COMBINE_OR, SpvOpAtomicOr),
    BITWISE("xor", COMBINE_XOR, SpvOpAtomicXor),
    ON_NUMBERS("exchange", COMBINE_NONE, access_exchange, OPCODE(SpvOpAtomicExchange)),
    ROW("compare-exchange", CALL(", 0, ${function}_state(${x} >> 2), ${function}_state(${x})"),
        "compare", WIDE_INTEGERS, DATA_DISTINCT, COMBINE_NONE, access_compare_exchange,
        OPCODE(SpvOpAtomicCompareExchange)),
    OTHER_SIGN("smin", UNSIGNED_INTEGERS, COMBINE_MIN, SpvOpAtomicSMin),
    OTHER_SIGN("smax", UNSIGNED_INTEGERS, COMBINE_MAX, SpvOpAtomicSMax),
    OTHER_SIGN("umin", SIGNED_INTEGERS, COMBINE_MIN, SpvOpAtomicUMin),
    OTHER_SIGN("umax", SIGNED_INTEGERS, COMBINE_MAX, SpvOpAtomicUMax),
};

const Family atomic_family = {"atomic", "Atomics, which compilers turn into scans",
                              FAMILY_ROWS(rows)};
