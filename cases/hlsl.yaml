# The hlsl family. An axis that a set leaves out has its usual values (docs/case-files.md).
format: 1
sets:
  # Every intrinsic on every scalar, and on vectors and matrices of the 32-bit ones.
  - {family: hlsl, cross: {mode: [none, dynamic, const1], width: 1}}
  - family: hlsl
    cross: {mode: [none, dynamic, const1], scalar: [i32, f32, bool], width: [2, 3, 4, 2x2], flow: branch}
  - {family: hlsl, cross: {mode: [const0, const2, const3, const31], scalar: u32, width: 1, flow: branch}}

  - family: hlsl
    cross: {scalar: [u32, bool], width: 1, flow: [both-arms, call-return, break-block, keys]}
  - family: hlsl
    cross:
      op: [sum, min, all-true, count-bits, prefix-count-bits, read-lane-first]
      scalar: [i32, f32, bool]
      width: 1
      flow: branch
      operand: [literal, uniform, select, lane]
  - {family: hlsl, cross: {op: [read-lane-at*, quad-read-across-x], scalar: u32, width: [1, 2], flow: around, operand: fed}}
  - {family: hlsl, cross: {op: [lane-*, is-first-lane, count-bits], flow: branch, shape: [splus1, 3x5]}}

  - {family: hlsl, depth: full, cross: {mode: [none, dynamic, const1], width: all}}
  - {family: hlsl, depth: full, cross: {scalar: [u32, f32, bool], width: 1, flow: all}}
  - {family: hlsl, depth: full, cross: {scalar: [i32, f32, bool], width: [1, 3, 2x2], flow: branch, operand: all}}
  - family: hlsl
    depth: full
    pairs:
      mode: [none, dynamic, const1]
      scalar: [i32, u32, f32, f64, bool]
      width: all
      flow: all
      operand: all
      consumer: all
      floats: all
      live: all
      opt: all
      record: all
      shape: all
      size: all
