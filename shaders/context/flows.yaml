# The statements that `fuzz` puts round others, which stand at BODY (docs/contexts.md). Their
# `control` may be an earlier result.

# The whole workgroup goes one way.
uniform:
  uniform-branch: if ((k & 6u) != 0u) { BODY }
  uniform-arms: if ((k & 2u) != 0u) { BODY } else { BODY }
  loop: for (uint round = 0u; round < rounds; round++) { BODY }
  unrolled-loop: for (uint round = 0u; round < 2u; round++) { BODY }
  break: for (uint round = 0u; round < 4u; round++) { BODY if (round == rounds) break; }
  fallthrough: "switch (k >> 4 & 1u) { case 0u: BODY default: BODY }"

# Lanes part, and those that go the same way stay together.
divergent:
  branch: if (masked) { BODY }
  both-arms: if (c) { BODY } else { BODY }
  lane-branch: if (lane < one_lane) { BODY }
  voted-branch: if (subgroupAny(masked)) { BODY }
  elected-branch: if (!subgroupElect()) { BODY }
  switch: "switch (lane_rounds) { case 0u: BODY break; case 2u: BODY break; }"

# Only maximal reconvergence says which lanes run the body together.
maximal:
  loop: for (uint round = 0u; round < lane_rounds; round++) { BODY }
  continue: for (uint round = 0u; round < 3u; round++) { if (round == lane_rounds) continue; BODY }
  break: for (uint round = 0u; round < 3u; round++) { BODY if (round == lane_rounds) break; }
  break-block: for (uint round = 0u; round < 3u; round++) if (round == lane_rounds) { BODY break; }
