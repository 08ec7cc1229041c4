# Where the operation stands: each row has it as OP, and its last expression is stored
# (docs/contexts.md).
#
# Compilers merge, hoist, sink and unroll. A subgroup operation survives that only if it keeps its
# lanes, and a value that is uniform in a block or an iteration need not be so after it.

any:
  uniform-branch: V s = V(0); if ((k & 6u) != 0u) s = V(OP(x)); s
  else-arm: V s = V(1); if (masked) s = V(y); else s = V(OP(x)); s
  both-arms: R s; if (c) s = OP(x); else s = OP(x); s
  arms-with-own-operands: R s; if (c) s = OP(x); else s = OP(y); s
  nested-branch: V s = V(1); if (masked) { if (c) s = V(OP(x)); } s
  lane-branch: V s = V(1); if (lane >= 2u) s = V(OP(x)); s
  low-lanes-branch: V s = V(1); if (lane < 3u) s = V(OP(x)); s
  unelected-branch: V s = V(1); if (!subgroupElect()) s = V(OP(x)); s
  arms-of-election: R s; if (subgroupElect()) s = OP(y); else s = OP(x); s
  arms-of-first-lane: R s; if (lane == 0u) s = OP(y); else s = OP(x); s
  arms-of-vote: R s; if (subgroupAll(masked)) s = OP(y); else s = OP(x); s
  arms-of-subgroup-id: R s; if (gl_SubgroupID == 0u) s = OP(y); else s = OP(x); s
  voted-branch: V s = V(1); if (subgroupAny(c)) s = V(OP(x)); s
  branch-on-operand: V s = V(1); if (x != u) s = V(OP(x)); s
  branch-on-equality: V s = V(1); if (x == subgroupBroadcastFirst(x)) s = V(OP(y)); s
  conditional: "masked ? OP(x) : R(y)"
  short-circuit: masked && OP(x) != R(y)
  before-and-in-branch: V s = V(OP(x)); if (masked) s += V(2) * V(OP(x)); s
  in-and-after-branch: V s = V(0); if (masked) s = V(OP(x)); s + V(2) * V(OP(x))
  two-branches: V s = V(0); if (masked) s = V(OP(x)); if (c) s += V(2) * V(OP(x)); s
  after-branch: if (c) x = y; OP(x)
  uniform-in-branch: V s = V(1); if (masked) s = V(OP(u)); s

  switch: "V s = V(1); switch (lane_rounds) { case 0u: s = V(OP(x)); break; case 2u: s = V(OP(y)); break; } s"
  default-arm: "V s = V(1); switch (control >> 1 & 1u) { case 0u: s = V(y); break; default: s = V(OP(x)); } s"
  fallthrough: "V s = V(1); switch (k >> 4 & 1u) { case 0u: x = y; default: s = V(OP(x)); } s"
  switch-after-branch: >-
    V s = V(1); if (c) x = y;
    switch (control >> 4 & 1u) { case 0u: s = V(OP(x)); break; case 1u: s = V(2); break; } s
  after-switch: "switch (lane_rounds) { case 0u: x = y; break; case 1u: x = u; break; } OP(x)"

  loop: V s = V(0); for (uint i = 0u; i < rounds; i++) { s += V(OP(x)); x = y; } s
  branch-in-loop: V s = V(0); for (uint i = 0u; i < rounds; i++) if ((control >> i & 1u) != 0u) s += V(OP(x)); s
  loop-in-branch: V s = V(0); if (masked) for (uint i = 0u; i < rounds; i++) s += V(OP(x)); s
  loop-header: >-
    V s = V(0); for (uint i = 0u; s += V(OP(x)), i < rounds; i++) x = mix(y, u, i == 1u); s
  continue-block: V s = V(0); for (uint i = 0u; i < rounds; i++, s += V(OP(x))) x = mix(x, y, (control >> i & 2u) != 0u); s
  do-loop: V s; uint i = 0u; do { s = V(OP(x)); x = y; } while (++i < rounds); s
  break-block: V s = V(0); for (uint i = 0u; i < 8u; i++) { if (i == rounds) { s = V(OP(x)); break; } x = mix(x, y, (control >> i & 2u) != 0u); } s
  nested-loops: V s = V(0); for (uint i = 0u; i < rounds; i++) for (uint j = 0u; j <= i; j++) { s += V(OP(x)); x = mix(y, u, j == 1u); } s
  feedback: R s = R(y); for (uint i = 0u; i < (k >> 4 & 1u) + 2u; i++) { s = OP(x); x = T(s); } s
  uniform-first-round: V s = V(0); T w = u; for (uint i = 0u; i < rounds; i++) { s += V(OP(w)); w = x; } s
  after-divergent-loop: for (uint i = 0u; i < lane_rounds; i++) x = mix(y, u, i == 1u); OP(x)
  after-break: T w = u; for (uint i = 0u; i < 3u; i++) { if (i == lane_rounds) break; w = T(i); } OP(w)

  function:
    - R own_apply(T p, uint control, uint k) { return OP(p); }
    - own_apply(x, control, k)
  two-callers:
    - R own_apply(T p, uint control, uint k) { return OP(p); }
    - V s = V(own_apply(u, control, k)); s + V(2) * V(own_apply(x, control, k))
  callers-in-and-before-branch:
    - R own_apply(T p, uint control, uint k) { return OP(p); }
    - V s = V(own_apply(x, control, k)); if (masked) s += V(2) * V(own_apply(x, control, k)); s
  inout-parameter:
    - void own_update(inout T p, uint control, uint k) { p = T(OP(p)); }
    - own_update(x, control, k); x
  after-return:
    - R own_apply(T p, uint control, uint k) { if ((control & 2u) != 0u) return R(p); return OP(p); }
    - V s = V(0); if (k != 0u) s = V(own_apply(x, control, k)); s

  after-barrier: if (c) x = y; barrier(); OP(x)
  around-barrier:
    - shared T own_values[gl_WorkGroupSize.x];
    - own_values[index] = T(OP(x)); barrier(); OP(own_values[index ^ 65u])
  around-subgroup-barrier:
    - shared T own_values[gl_WorkGroupSize.x];
    - >-
      uint slot = gl_SubgroupID * size + lane; own_values[slot] = x; subgroupBarrier();
      OP(own_values[slot ^ size - 1u])
  after-memory-barrier: V s = V(OP(x)); subgroupMemoryBarrier(); s + V(OP(y))

# Only maximal reconvergence says which lanes run these.
any maximal:
  after-inner-merge: V s = V(1); if (masked) { if (c) x = y; s = V(OP(x)); } s
  divergent-loop: V s = V(0); for (uint i = 0u; i < lane_rounds; i++) s += V(OP(x)); s
  divergent-feedback: for (uint i = 0u; i < lane_rounds; i++) x = T(OP(x)); x
  last-round: R s = R(y); for (uint i = 0u; i <= lane_rounds; i++) s = OP(x); V(s) + V(subgroupBroadcastFirst(s))
  divergent-continue: V s = V(0); for (uint i = 0u; i < 3u; i++, s += V(OP(x))) { if (i == lane_rounds) continue; x = y; } s
