// Atomics, declared opcode by opcode: GLSL has no function for OpAtomicISub, OpAtomicIIncrement or
// OpAtomicIDecrement. All are relaxed, which is semantics 0.

//# binary
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(${atomic_needs}, id = ${opcode})
${T} ${function}(spirv_by_reference ${T} cell, int scope, int semantics, ${T} x);

//# unary
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(${atomic_needs}, id = ${opcode})
${T} ${function}(spirv_by_reference ${T} cell, int scope, int semantics);

//# compare
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(${atomic_needs}, id = ${opcode})
${T} ${function}(spirv_by_reference ${T} cell, int scope, int if_equal, int if_not, ${T} x, ${T} comparator);
// One of four values, so that comparisons often hold. Each of two bits fills half of it.
${T} ${function}_state(${T} bits)
{
    ${T} low = (${T}(1) << ${bits} / 2) - ${T}(1);
    return (-(bits & ${T}(1)) & low) | (-(bits >> 1 & ${T}(1)) & ~low);
}
