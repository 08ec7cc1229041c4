// OpGroupNonUniformRotateKHR, which glslang 12 has no function for.

//# plain
spirv_instruction(extensions = ["SPV_KHR_subgroup_rotate"], capabilities = [6026], id = 4431)
${T} ${function}(uint scope, ${T} x, uint delta);

//# clustered
spirv_instruction(extensions = ["SPV_KHR_subgroup_rotate"], capabilities = [6026], id = 4431)
${T} ${function}(uint scope, ${T} x, uint delta, uint cluster);
