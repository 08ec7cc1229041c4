# The amd family. An axis that a set leaves out has its usual values (docs/case-files.md).
format: 1
sets:
  # Every opcode, mode and type.
  - family: amd
    cross: {mode: [reduce, inclusive, exclusive, dynamic, p1032, a31o0x1]}
  - family: amd
    cross:
      scalar: [u8, i16, u32, f32, i64]
      width: 1
      mode: [p0000, p0123, p1111, p2301, p3210, p3333, p0022, p1230, p3012, p2013,
             a31o0x2, a31o0x3, a31o0x4, a31o0x7, a31o0x8, a31o0x15, a31o0x16, a31o0x31, a31o0x5,
             a0o0x0, a0o3x0, a0o31x0, a28o1x0, a30o0x1, a24o7x0, a16o15x0, a16o3x0, a15o0x0,
             a21o2x9, a7o16x1, const0, const3, const7, const15, const16, const31, const32, const63]

  # Each flow and each operand origin, with each operator and mode on the 32-bit types.
  - family: amd
    cross:
      {mode: [reduce, inclusive, exclusive, dynamic, p1032, a31o0x1], scalar: [i32, u32, f32], width: 1, flow: all}
  - family: amd
    cross:
      {mode: [reduce, inclusive, exclusive, dynamic, p1032, a31o0x1], scalar: [i32, u32, f32], width: 1, operand: all}
  - family: amd
    cross:
      mode: [reduce, inclusive, exclusive, dynamic, p1032, a31o0x1]
      scalar: [i32, u32, f32]
      width: 1
      flow: uniform-loop
      operand: [counter, fed]
  - family: amd
    cross: {op: mbcnt, flow: all}
  # Shortcuts for uniform operands differ with the width.
  - family: amd
    cross: {op: "add*", scalar: [u8, i16, u64, f16, f64], width: 1, flow: uniform, operand: uniform}
  - family: amd
    cross: {op: "*-nonuniform", scalar: [u8, i16, u64, f16, f64], width: 1, flow: branch, operand: [literal, uniform]}
  # A swizzle can be fused with its consumer, but only if its operand differs between lanes.
  - family: amd
    cross: {op: swizzle, mode: p1032, scalar: [i32, f32], width: 1, flow: uniform, shape: s, consumer: [sub, rsub]}
  # Results that are used after a loop.
  - family: amd
    cross: {op: "*-nonuniform", scalar: [i32, f32], width: 1, flow: while, live: kept}

  # Every pair of values that any device can run, then the pairs that the optional features and the 2D
  # and 3D shapes add.
  - family: amd
    pairs:
      mode: [reduce, inclusive, exclusive, dynamic, p1032, a31o0x1]
      flow: all
      operand: all
      consumer: all
      floats: all
      live: all
      opt: all
      record: all
      shape: [default, 1, sminus1, s, splus1, 2splus1, max]
    then: {reconverge: all, shape: all, size: all}
  - family: amd
    cross: {op: add-nonuniform, mode: exclusive, scalar: u32, width: 1, flow: branch, shape: all, size: all}

  # All 256 swizzle patterns.
  - family: amd
    depth: full
    cross: {mode: "p*", scalar: [u16, u32, f32, u64], width: 1}
  - family: amd
    depth: full
    cross: {mode: [reduce, inclusive, exclusive, dynamic, p1032, a31o0x1], width: 1, flow: all}
  - family: amd
    depth: full
    cross: {mode: [reduce, inclusive, exclusive, dynamic, p1032, a31o0x1], width: 1, operand: all}
  - family: amd
    depth: full
    cross:
      {mode: [reduce, inclusive, exclusive, p1032, a31o0x1], scalar: [i16, i32, u32, f32], width: 1, flow: branch, consumer: all}
