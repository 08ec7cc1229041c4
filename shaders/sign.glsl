// A scan by its opcode, since GLSL's functions choose the signedness from the type.

//# scan
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(capabilities = [${scan_capability}], id = ${opcode})
${T} ${function}(uint scope, spirv_literal uint operation, ${T} x${cluster_parameter});
