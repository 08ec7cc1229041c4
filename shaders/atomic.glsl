// Atomics, declared opcode by opcode: GLSL has no function for OpAtomicISub, OpAtomicIIncrement or
// OpAtomicIDecrement. All are relaxed, which is semantics 0.

//# binary
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(capabilities = [${atomic_capability}], id = ${opcode})
${T} ${function}(spirv_by_reference ${T} cell, int scope, int semantics, ${T} x);

//# unary
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(capabilities = [${atomic_capability}], id = ${opcode})
${T} ${function}(spirv_by_reference ${T} cell, int scope, int semantics);
