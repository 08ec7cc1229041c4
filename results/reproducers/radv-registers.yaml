# Faults of ACO 25.0.7 on gfx11 that need many values live at once, so their shaders can't be short.
format: 1
cases:
  # v_sub_nc_u32 v131, v3, v15
  - name: bytes-in-a-high-half
    flow: uniform
    shape: default
    steps:
      - {op: khr.add}
      - {op: khr.add, mode: inclusive, type: u8x4, share: true}
      - {op: khr.add, mode: exclusive, type: u8x4, share: true}
      - {op: khr.add, type: u8x4}
      - {op: khr.add, type: u8x4}
      - {op: khr.min, mode: exclusive, type: u8x4}

  # v_xor_b32 v166, s5, v7
  - name: halves-in-a-high-half
    flow: [op, op, op]
    live: kept
    shape: default
    steps:
      - {op: amd.add, mode: inclusive, type: u16, operand: fed, sites: 1}
      - {op: amd.add, sites: 0}
      - {op: shuffle.down, mode: const3, type: u32x2, sites: 2}
      - {op: amd.add, operand: fed, sites: [0, 2]}

  # buffer_store_b8 v16, v16
  - name: byte-store-loses-its-address
    flow: uniform
    shape: default
    steps:
      - {op: khr.add}
      - {op: khr.add}
      - {op: khr.add, type: u8}
      - {op: khr.add, type: u8}
      - {op: khr.min, mode: clustered2, type: i8, share: true}
      - {op: khr.min, type: i8, share: true}
      - {op: khr.max, mode: clustered2, type: i8, share: true}
      - {op: khr.max, mode: clustered8, type: i8, share: true}
      - {op: khr.max, mode: clustered16, type: i8, share: true}
      - {op: khr.max, mode: clustered32, type: i8, share: true}
      - {op: khr.max, type: i8, share: true}
      - {op: khr.and, mode: clustered1, type: i8, share: true}
      - {op: khr.add, share: true}
      - {op: builtin.lane-id}
      - {op: builtin.lane-id}
      - {op: khr.and, share: true}
      - {op: builtin.lane-id}
      - {op: khr.and, type: i8, share: true}
      - {op: builtin.lane-id}
      - {op: builtin.lane-id}
      - {op: builtin.lane-id}
      - {op: khr.or, mode: clustered2, type: i8, share: true}
      - {op: khr.or, mode: clustered16, type: i8, share: true}
      - {op: khr.or, type: i8, share: true}
      - {op: khr.or, type: i8, share: true}

  # v_writelane_b32 v5, s26, 16; v_writelane_b32 v5, s26, 31
  - name: write-invocations-of-one-operand
    flow: uniform
    shape: default
    steps:
      - {op: amd.swizzle-masked, mode: a31o0x1}
      - {op: builtin.lane-id}
      - {op: amd.write-invocation, mode: const0, share: true}
      - {op: builtin.lane-id}
      - {op: amd.write-invocation, mode: const15, share: true}
      - {op: amd.write-invocation, mode: const16, share: true}
      - {op: amd.write-invocation, mode: const31, share: true}
      - {op: amd.add-nonuniform, operand: inner, share: true}
      - {op: amd.add, operand: literal}
      - {op: amd.add, operand: literal}
      - {op: amd.add, operand: literal}
      - {op: amd.add, operand: push}
      - {op: amd.add-nonuniform, operand: uniform}
      - {op: amd.add-nonuniform, operand: broadcast, share: true}
      - {op: amd.add-nonuniform, operand: select, share: true}
      - {op: amd.add-nonuniform, operand: lane, share: true}
      - {op: amd.add-nonuniform, operand: narrow, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: inner, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: literal, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: one, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: spec, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: push, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: uniform, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: broadcast, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: reduced, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: select, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: lane, share: true}
      - {op: amd.add-nonuniform, mode: inclusive, operand: narrow, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: inner, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: literal, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: one, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: spec, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: push, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: uniform, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: broadcast, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: reduced, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: select, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: lane, share: true}
      - {op: amd.add-nonuniform, mode: exclusive, operand: narrow, share: true}
      - {op: amd.min-nonuniform, operand: inner, share: true}
      - {op: amd.min-nonuniform, operand: literal, share: true}
      - {op: amd.min-nonuniform, operand: one, share: true}
      - {op: amd.min-nonuniform, operand: spec, share: true}
      - {op: amd.min-nonuniform, operand: push, share: true}

  - name: byte-difference-in-a-high-half
    flow: [op, op]
    live: pressure
    shape: default
    op: khr.add
    mode: reduce
    type: u8x4
    consumer: rsub
    sites: [1]
    mask: all
    values: [[1, 1, 1, 1]]
    others: [[0, 0, 0, 0]]
