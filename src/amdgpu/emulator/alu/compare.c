/* The comparisons of the vector ALU. One kernel for each type serves all conditions. */
#include "amdgpu/emulator/alu/table.h"

#define ORDER(a, b) (((a) < (b)) * LESS | ((a) == (b)) * EQUAL | ((a) > (b)) * GREATER)
#define FLOAT_ORDER(a, b) (ORDER(a, b) | __builtin_isunordered(a, b) * UNORDERED)

/* V_CMP_CLASS: from bit 0, signalling and quiet NaN, then infinite, normal, denormal and zero when
 * negative, then the same four in reverse when positive. */
static unsigned in_class(Scalar scalar, uint64_t bits, uint32_t classes)
{
    uint64_t sign = scalar_top_bit(scalar), magnitude = bits & (sign - 1);
    uint64_t least_normal = (uint64_t)1 << (scalar_info[scalar].precision - 1);
    uint64_t infinity = sign - least_normal;
    unsigned rank = magnitude == infinity ? 3 : magnitude >= least_normal ? 2 : magnitude != 0;
    unsigned class = magnitude > infinity ? (magnitude & least_normal >> 1) != 0
                     : bits & sign        ? 5 - rank
                                          : 6 + rank;
    return classes >> class & 1 ? EQUAL : UNORDERED;
}

// clang-format off
#define COMPARE_TABLE(ROW)                                                                         \
    ROW(u16,       U32, U16, U16, NONE, 0, ORDER(a, b))                                            \
    ROW(i16,       U32, I16, I16, NONE, 0, ORDER(a, b))                                            \
    ROW(u32,       U32, U32, U32, NONE, 0, ORDER(a, b))                                            \
    ROW(i32,       U32, I32, I32, NONE, 0, ORDER(a, b))                                            \
    ROW(u64,       U32, U64, U64, NONE, 0, ORDER(a, b))                                            \
    ROW(i64,       U32, I64, I64, NONE, 0, ORDER(a, b))                                            \
    ROW(f16,       U32, F16, F16, NONE, 0, FLOAT_ORDER(a, b))                                      \
    ROW(f32,       U32, F32, F32, NONE, 0, FLOAT_ORDER(a, b))                                      \
    ROW(f64,       U32, F64, F64, NONE, 0, FLOAT_ORDER(a, b))                                      \
    ROW(class_f16, U32, U16, U16, NONE, 0, in_class(SCALAR_F16, a, b))                             \
    ROW(class_f32, U32, U32, U32, NONE, 0, in_class(SCALAR_F32, a, b))                             \
    ROW(class_f64, U32, U64, U32, NONE, 0, in_class(SCALAR_F64, a, b))
// clang-format on

COMPARE_TABLE(DEFINE_KERNEL)

const VectorOperation *find_comparison(const char *name)
{
    static const VectorOperation operations[] = {COMPARE_TABLE(DESCRIBE_KERNEL)};
    return FIND_ROW(operations, name);
}
