# Faults of RADV's two compilers. The records in ../bugs say what each breaks, and where.
# A comment here quotes the machine code that shows it.
format: 1
cases:
  - {name: atomic-min-of-64-bits, flow: uniform, op: atomic.min, type: u64}
  - {name: atomic-in-a-divergent-loop, flow: while, op: atomic.add, mask: [0], values: 1}
  - {name: find-lsb, flow: uniform, op: ballot.find-lsb, values: [[8, 0, 0, 0]]}
  - {name: mbcnt, flow: uniform, op: amd.mbcnt, mode: exclusive, type: u64, values: 5}

  # v_cndmask_b32 v2, 0, 1, v2
  - {name: inverse-ballot-of-a-load, flow: branch, op: ballot.inverse, values: [[5, 0, 0, 0]]}

  - {name: cluster-of-a-uniform-value, op: khr.min, mode: clustered2, operand: push, mask: [0], values: 7}
  - {name: reduction-of-a-reduced-half, flow: uniform, op: khr.add, type: f16, operand: reduced, values: 1}
  - {name: shuffle-of-a-reduced-float, flow: uniform, op: shuffle.index, type: f32, operand: reduced, values: 1}
  - {name: value-across-a-64-bit-scan, flow: around, live: kept, op: khr.add, mode: exclusive, type: u64x2, mask: [0]}

  - name: mask-across-a-scan
    live: kept
    steps:
      - {op: builtin.lt-mask}
      - {op: khr.add, mode: inclusive}
    mask: [14]

  # s_ff1_i32_b32 s1, exec_lo; v_writelane_b32 v0, m0, s1
  - {name: scan-that-no-lane-reaches, record: bare, op: khr.max, mode: exclusive, operand: literal, mask: none, values: 0}

  # v_bfe_i32 v1, v1, 5, 1 in the first arm, with all lanes on. The second arm reads v1 again.
  - {name: scan-in-both-arms, flow: both-arms, op: khr.add, mode: inclusive, mask: [0], values: 1}
  - {name: scan-in-even-lanes, flow: [{if: not odd, then: op}], op: khr.add, mode: inclusive, values: 1}

  - {name: swizzle-of-a-vector, flow: uniform, op: amd.swizzle, mode: p1032, type: u32x2}
  - {name: swizzle-of-a-constant, op: amd.swizzle, mode: p1032, operand: literal, mask: [0], values: 7}
  - {name: swizzle-of-a-uniform-value, op: amd.swizzle, mode: p1032, operand: push, mask: [0], values: 7}
  - {name: swizzle-from-an-inactive-lane, live: kept, op: amd.swizzle, mode: p1032, mask: [0]}
  - {name: swizzle-before-and-in-a-branch, flow: around, op: amd.swizzle-masked, mode: a31o0x1, mask: [0]}
  - {name: swizzle-into-packed-subtraction, flow: uniform, op: amd.swizzle-masked, mode: a31o0x1, type: f16x4, consumer: sub}
  - {name: swizzle-into-a-64-bit-shift, flow: uniform, op: amd.swizzle, mode: p1032, type: u64, consumer: rshift, mask: all}

  # v_subrev_u32_dpp and v_lshlrev_b32_dpp, with the moved value as the first source
  - {name: swap-into-a-reversed-subtraction, flow: uniform, op: quad.swap-diagonal, type: i32, consumer: rsub, mask: all}
  - {name: swap-into-a-reversed-shift, flow: uniform, op: quad.swap-diagonal, consumer: rshift, mask: all}

  # v_cvt_pk_u8_f32 v6, 0, 0, v6
  - name: three-bytes-overrun-a-register
    flow: [{loop: op}, op]
    live: kept
    reconverge: maximal
    op: rotate.clustered
    mode: clustered2
    type: u8x3
    operand: literal
    sites: 0
    values: [[33, 156, 179]]

  # v_writelane_b32 v5, v4, 0
  - {name: write-invocation, flow: uniform, op: amd.write-invocation, mode: const0, others: 99}
  - {name: write-invocation-of-8-bits, flow: uniform, op: amd.write-invocation, mode: const0, type: u8, others: 99}
  - {name: write-invocation-of-64-bits, flow: uniform, op: amd.write-invocation, mode: const0, type: u64, values: 0x500000001, others: 0x900000009}

  - {name: write-invocation-over-a-live-value, live: kept, op: amd.write-invocation, mask: [0], values: 0, others: 1, arguments: 5}

  - name: write-invocation-past-a-small-workgroup
    flow: uniform
    size: default
    shape: 3x3x3
    op: amd.write-invocation
    values: 0
    others: 1
    arguments: 36

  - name: write-invocation-to-an-inactive-lane
    flow: [{if: a, then: [op, return]}, op]
    op: amd.write-invocation
    operand: literal
    sites: 0
    a: [10]
    values: 0
    others: 0xffffffff

  - name: write-invocation-of-a-reduced-float
    flow: uniform
    steps:
      - {op: amd.write-invocation, type: f32, operand: reduced}
      - {op: amd.write-invocation}
    mask: all

  - name: write-invocation-over-a-loop-condition
    flow: [{loop: [{if: mask, then: [op, return]}]}, op]
    op: amd.write-invocation
    mask: [0]
    values: 0
    others: 1
    arguments: 17
