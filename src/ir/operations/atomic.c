#include "ir/operations/tables.h"

#define ROW(op, operand, section, takes, how, does, ...)                                           \
    {                                                                                              \
        op, {"${function}(${cell}(${address}), ${scope}, 0" operand ")", 0, section},              \
            expect_atomic, WIDE_INTEGERS, 1, .combiner = (how), .data = (takes),                   \
                                             .opcodes = {__VA_ARGS__}, .kind = OPERATION_ATOMIC,   \
                                             .access = (does)                                      \
    }
#define BINARY(op, x, how, does, ...)                                                              \
    ROW(op, ", " x, "atomic.glsl#binary", DATA_COMBINED, how, does, __VA_ARGS__)
#define UNARY(op, does, opcode)                                                                    \
    ROW(op, "", "atomic.glsl#unary", DATA_NONE, COMBINE_ADD, does, opcode, opcode)

static const Operation rows[] = {
    BINARY("add", "${x}", COMBINE_ADD, access_combine, 234, 234),
    BINARY("subtract", "${x}", COMBINE_ADD, access_subtract, 235, 235),
    BINARY("add-negated", "-(${x})", COMBINE_ADD, access_subtract, 234, 234),
    UNARY("increment", access_increment, 232),
    UNARY("decrement", access_decrement, 233),
    BINARY("min", "${x}", COMBINE_MIN, access_combine, 236, 237),
    BINARY("max", "${x}", COMBINE_MAX, access_combine, 238, 239),
    BINARY("and", "${x}", COMBINE_AND, access_combine, 240, 240),
    BINARY("or", "${x}", COMBINE_OR, access_combine, 241, 241),
    BINARY("xor", "${x}", COMBINE_XOR, access_combine, 242, 242),
    BINARY("exchange", "${x}", COMBINE_NONE, access_exchange, 229, 229),
};

const Family atomic_family = {"atomic", "Integer atomics, which compilers turn into scans",
                              FAMILY_ROWS(rows)};
