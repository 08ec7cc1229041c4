# The codegen family (docs/codegen.md). A set names cases of another family, and the topic for which
# their machine code is read.
format: 1
sets:
  - {family: khr, codegen: cost, cross: {width: 1, flow: uniform, record: bare}}
  - {family: amd, codegen: cost, cross: {width: 1, flow: uniform, record: bare}}

  # Scans have the partial row and bank masks. The 64-bit ones can't be fused, and must pass.
  - family: khr
    codegen: dpp
    cross: {op: [add, min, max, xor], scalar: [u16, i32, u32, f16, f32], width: 1, flow: branch}
  - {family: khr, codegen: dpp, cross: {op: [add, min], mode: inclusive, scalar: [i64, f64], width: 1, flow: branch}}
  - family: khr
    codegen: dpp
    cross: {op: [add, max, xor], mode: [reduce, inclusive], scalar: [i32, f32], width: 1, flow: branch, operand: uniform}
  - {family: khr, codegen: dpp, cross: {op: [add, max, xor], mode: clustered4, scalar: i32, width: 1, flow: branch}}
  - {family: amd, codegen: dpp, cross: {op: "*-nonuniform", mode: inclusive, scalar: [i32, f32], width: 1, flow: branch}}
  # A single move, before a subtraction, a 24-bit multiply, or an add of a constant.
  - family: quad
    codegen: dpp
    cross:
      op: swap-diagonal
      scalar: [i32, f32, i64]
      width: 1
      flow: branch
      consumer: [sub, rsub, mul24, rmul24, addconst]

  - family: atomic
    codegen: subtract
    cross: {op: [subtract, add-negated], scalar: [i32, u64], flow: branch, memory: all, scope: all}
  # With an address for each lane no scan comes between; a literal needs no negation.
  - family: atomic
    codegen: subtract
    cross: {op: [subtract, add-negated], scalar: i32, flow: branch, memory: all, address: varying, operand: [varying, uniform, literal]}

  - {family: atomic, codegen: append, cross: {scalar: u32, flow: branch, memory: shared, scope: all, result: all}}
  - {family: queue, codegen: append, cross: {memory: shared}}
  - {family: queue, codegen: append, cross: {op: "*-atomic", flow: [both-arms, while], memory: shared, address: all, opt: all}}
