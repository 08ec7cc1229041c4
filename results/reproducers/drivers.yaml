# Faults of lavapipe, SwiftShader, NVIDIA's driver and glslang. The records in ../bugs say what each
# breaks, and where.
format: 1
cases:
  - {name: ids-in-two-dimensions, flow: uniform, shape: 3x5, op: builtin.lane-id, mask: all}
  - {name: count-with-a-partial-subgroup, flow: uniform, shape: splus1, op: builtin.subgroup-count, mask: all}
  - {name: shuffle-up-of-doubles, op: shuffle.up, mode: const7, type: f64, mask: all}

  - {name: half-minimum-with-nan, flow: uniform, floats: nan, op: khr.min, mode: inclusive, type: f16, values: [3, nan, 2, nan]}
  - {name: minimum-with-nan, flow: uniform, floats: nan, op: khr.min, mode: inclusive, type: f32, values: [3, nan, 2, nan]}

  - {name: all-equal-with-nan, flow: uniform, floats: nan, op: vote.all-equal, type: f32, values: nan}
  - {name: all-equal-with-both-zeros, flow: uniform, op: vote.all-equal, type: f32, values: [0, -0.0]}
  - {name: all-equal-of-vectors, flow: uniform, op: vote.all-equal, type: u32x2, values: [[1, 2], [1, 3]]}

  - name: shuffle-of-a-loop-counter
    flow: [{loop: [op, {if: mask, then: return}]}]
    op: shuffle.down
    type: u32x3
    operand: counter
    mask: [2]
    arguments: [2, 0, 0, 0, 0, 0, 0, 0]

  - {name: narrow-result-leaves-keys, flow: keys, live: kept, op: khr.min, mode: exclusive, type: u16, values: 0}
  - {name: result-feeds-past-keys, flow: [{keys: op}, op], op: khr.add, mode: exclusive, operand: fed, mask: [1], values: 1}

  - name: keys-after-keys
    flow: [{keys: op}, {keys: op}]
    shape: default
    op: builtin.lane-id
    sites: 1
    keys: [3, 3, 3, 3, 1, 0, 0, 0]

  - name: return-in-keys
    flow: [{loop: {keys: [{switch: [return, []]}, op]}}]
    op: builtin.lane-id
    mask: [1]

  - {name: reduction-in-a-break-block, flow: keys, reconverge: maximal, op: khr.mul, mask: [0], values: 3}

  - name: broadcast-after-keys
    flow: [{keys: [{loop: []}]}, op]
    record: bare
    op: ballot.broadcast-first-legacy
    mask: [0]
    values: [1, 0]

  - {name: hlsl-prefix-sum, flow: uniform, op: hlsl.prefix-sum, values: 1}
  - {name: hlsl-all-equal-of-vectors, flow: uniform, op: hlsl.all-equal, type: i32x2, values: [[1, 2], [1, 3]]}
  - {name: hlsl-read-lane-of-64-bits, flow: uniform, op: hlsl.match, type: u64, values: [0x1000000000000000, 0x1000000000000001]}
  - {name: hlsl-all-equal-of-64-bits, flow: uniform, op: hlsl.all-equal, type: u64, values: [0x1000000000000000, 0x1000000000000001]}
