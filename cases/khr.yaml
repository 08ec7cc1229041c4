# The khr family. An axis that a set leaves out has its usual values (docs/case-files.md).
format: 1
sets:
  # Every operator, mode and type.
  - family: khr
    cross: {mode: all}

  # Each flow and each operand origin, with each operator and mode on the 32-bit types.
  - family: khr
    cross: {mode: all, scalar: [i32, u32, f32], width: 1, flow: all}
  - family: khr
    cross: {mode: all, scalar: [i32, u32, f32], width: 1, flow: [uniform, branch], operand: all}
  - family: khr
    cross: {mode: all, scalar: [i32, u32, f32], width: 1, flow: break-block, operand: counter}
  - family: khr
    cross: {mode: all, scalar: [i32, u32, f32], width: 1, flow: while, operand: [counter, fed]}
  # Shortcuts for uniform operands differ with the width. Those that count lanes differ also with
  # the components and the cluster.
  - family: khr
    cross: {width: 1, flow: branch, operand: all}
  - family: khr
    cross: {op: [add, xor], scalar: [u16, i32, f32], width: [2, 3], flow: branch, operand: [literal, uniform]}
  - family: khr
    cross: {op: [add, xor], mode: "clustered*", scalar: [u8, i16, u64, f16, f64], width: 1, flow: branch, operand: push}
  # Other widths take other paths through a loop and through the second arm of a branch.
  - family: khr
    cross: {scalar: [i8, u16, u64, f16, f64, bool], width: 1, flow: [while, both-arms]}
  - family: khr
    cross: {op: [add, max], scalar: [u16, f32], width: 2, flow: while}
  - family: khr
    cross: {op: [add, mul, xor], scalar: [u32, f32], width: 1, flow: [while, both-arms], operand: [literal, uniform]}
  # A result that is the same in all active lanes need not be so once they have left a loop.
  - family: khr
    cross: {scalar: [i32, f32], width: 1, flow: [while, break-block], live: kept}
  - family: khr
    cross: {scalar: [i32, f32], width: 1, flow: both-arms, opt: on}
  # A compiler that knows the workgroup to be one lane, or whole subgroups, may skip work.
  - family: khr
    cross: {scalar: [u32, f32], width: 1, flow: branch, shape: [1, s, 8x4]}
  - family: khr
    cross:
      {mode: [reduce, exclusive], scalar: [u32, f32], width: 1, flow: all, reconverge: [subgroup, maximal]}
  - family: khr
    cross: {scalar: "f*", width: 1, flow: branch, floats: relaxed}
  - family: khr
    cross: {mode: [reduce, inclusive, exclusive, clustered2, clustered4], width: [1, 2], floats: nan}
  - family: khr
    cross: {width: 1, flow: branch, live: [kept, pressure]}
  - family: khr
    cross: {op: [add, min], scalar: i32, width: 1, flow: branch, consumer: all}
  - family: khr
    cross: {mode: reduce, scalar: [u32, f32], width: 1, flow: branch, consumer: [sub, rsub]}
  - family: khr
    cross: {mode: exclusive, scalar: i32, width: 1, flow: branch, consumer: addconst}
  - family: khr
    cross: {op: add, scalar: f32, width: 1, flow: branch, consumer: [sub, rsub]}
  - family: khr
    cross: {scalar: [i32], width: 1, flow: [both-arms], record: bare}
  - family: khr
    cross: {mode: reduce, scalar: f32, width: 1, flow: around, record: bare}
  - family: khr
    cross: {op: [add, min, max], mode: reduce, scalar: u32, width: 1, flow: around, record: bare}

  # Every pair of values that any device can run, then the pairs that the optional features and the 2D
  # and 3D shapes add. A pair that was covered only beside those would go untested where they are
  # missing or broken.
  - family: khr
    pairs:
      flow: all
      operand: all
      consumer: all
      floats: [preserved, relaxed]
      live: all
      opt: all
      record: all
      shape: [default, 1, sminus1, s, splus1, 2splus1, max]
    then: {mode: all, floats: all, reconverge: all, shape: all, size: all}

  - family: khr
    depth: full
    cross: {mode: all, width: 1, flow: all}
  - family: khr
    depth: full
    cross: {mode: all, flow: branch, operand: all}
  - family: khr
    depth: full
    cross: {scalar: [u32, f32], width: 1, flow: all, operand: all, opt: all, reconverge: [default, maximal]}
  - family: khr
    depth: full
    cross: {scalar: [i8, u16, i32, u32, i64, f32], width: 1, flow: branch, consumer: all}
  - family: khr
    depth: full
    cross: {scalar: [u32, f32], width: 1, flow: all, record: bare}
  - family: khr
    depth: full
    cross: {mode: all, scalar: [u32, f32], width: 1, shape: all, size: all}
