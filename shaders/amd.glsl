// SPV_AMD_shader_ballot, declared opcode by opcode. glslang's own functions widen narrow types,
// reject 64-bit swizzles, and leave the extension out of a shader with only uniform opcodes.

//# group
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], capabilities = [${SpvCapabilityGroups}], id = ${opcode})
${S} ${function}(uint scope, spirv_literal uint operation, ${S} x);

//# swizzle
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], set = "SPV_AMD_shader_ballot", id = ${AMD_shader_ballotSwizzleInvocationsAMD})
${T} ${function}(${T} x, uvec4 offset);

//# swizzle-masked
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], set = "SPV_AMD_shader_ballot", id = ${AMD_shader_ballotSwizzleInvocationsMaskedAMD})
${T} ${function}(${T} x, uvec3 masks);

//# write-invocation
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], set = "SPV_AMD_shader_ballot", id = ${AMD_shader_ballotWriteInvocationAMD})
${T} ${function}(${T} x, ${T} written, uint lane);

//# mbcnt
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], set = "SPV_AMD_shader_ballot", id = ${AMD_shader_ballotMbcntAMD})
uint mbcntAMD(uint64_t mask);
