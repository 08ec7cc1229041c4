# Shaders that NVK or Turnip don't compile. The records in ../bugs say where.
format: 1
cases:
  - {name: xor-of-a-uniform-bool, flow: uniform, op: khr.xor, type: bool, operand: literal, mask: all, values: true}
  - {name: barrier-in-the-largest-workgroup, flow: uniform, shape: max, op: workgroup.add, mode: inclusive, mask: all, values: 0}

  - name: exclusive-scan-beside-others
    flow: [{if: mask, then: [op]}]
    live: kept
    steps:
      - op: builtin.lane-id
      - op: khr.add
        mode: reduce
        type: u16
      - op: khr.or
        mode: exclusive
        type: u64x4
        operand: fed
    mask: all
    inputs:
      - {}
      - values: 0
      - values: [[0, 0, 0, 0]]
