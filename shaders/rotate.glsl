// OpGroupNonUniformRotateKHR, which glslang 12 has no function for.

//# plain
spirv_instruction(extensions = ["SPV_KHR_subgroup_rotate"], capabilities = [${SpvCapabilityGroupNonUniformRotateKHR}], id = ${SpvOpGroupNonUniformRotateKHR})
${T} ${function}(uint scope, ${T} x, uint delta);

//# clustered
spirv_instruction(extensions = ["SPV_KHR_subgroup_rotate"], capabilities = [${SpvCapabilityGroupNonUniformRotateKHR}], id = ${SpvOpGroupNonUniformRotateKHR})
${T} ${function}(uint scope, ${T} x, uint delta, uint cluster);
