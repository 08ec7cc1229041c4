// SPV_AMD_shader_ballot, declared opcode by opcode. glslang's own functions widen narrow types,
// reject 64-bit swizzles, and leave the extension out of a shader with only uniform opcodes.
// Capability 18 is Groups.

//# group
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], capabilities = [18], id = ${opcode})
${S} ${function}(uint scope, spirv_literal uint operation, ${S} x);

//# swizzle
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], set = "SPV_AMD_shader_ballot", id = 1)
${T} ${function}(${T} x, uvec4 offset);

//# swizzle-masked
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], set = "SPV_AMD_shader_ballot", id = 2)
${T} ${function}(${T} x, uvec3 masks);

//# write-invocation
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], set = "SPV_AMD_shader_ballot", id = 3)
${T} ${function}(${T} x, ${T} written, uint lane);

//# mbcnt
spirv_instruction(extensions = ["SPV_AMD_shader_ballot"], set = "SPV_AMD_shader_ballot", id = 4)
uint mbcntAMD(uint64_t mask);
