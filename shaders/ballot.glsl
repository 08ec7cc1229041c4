// Whether an inactive lane's bit counts in a ballot operand is not settled, so `settled` clears
// those bits. It keeps the ones from the subgroup size up, which a driver must ignore.

//# settled
#define settled(x) ((x) & (subgroupBallot(true) | ~(gl_SubgroupLtMask | gl_SubgroupGeMask)))

//# legacy
// OpSubgroupBallotKHR with all four words; ballotARB() would keep only two.
spirv_instruction(extensions = ["SPV_KHR_shader_ballot"], capabilities = [${SpvCapabilitySubgroupBallotKHR}], id = ${SpvOpSubgroupBallotKHR})
uvec4 ballotKHR(bool x);
