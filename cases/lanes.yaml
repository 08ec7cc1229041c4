# The other families whose results belong to single lanes. An axis that a set leaves out has its
# usual values (docs/case-files.md).
format: 1
sets:
  - {family: vote, cross: {}}
  - {family: vote, cross: {width: [1, 2], flow: branch, floats: [relaxed, nan]}}
  - {family: vote, cross: {scalar: [bool, u32], width: 1, flow: all}}
  - {family: vote, cross: {scalar: [bool, u32, f32], width: 1, flow: branch, operand: all}}
  - {family: vote, cross: {scalar: [bool, u32], width: 1, flow: both-arms, record: bare, opt: all}}
  - {family: vote, cross: {scalar: [bool, u32], width: 1, flow: [keys, break-block], reconverge: maximal}}

  - {family: ballot, cross: {mode: [none, reduce, inclusive, exclusive, dynamic, const3]}}
  - family: ballot
    cross: {mode: [const0, const7, const15, const16, const31, const32, const63], scalar: u32, width: [1, 4]}
  - family: ballot
    cross: {op: [ballot, inverse, bit-count, find-lsb], flow: all}
  - family: ballot
    cross: {op: [broadcast-first, broadcast-legacy], scalar: u32, width: 1, flow: all}
  - {family: ballot, cross: {scalar: [bool, u32], width: 1, flow: branch, operand: all}}
  - {family: ballot, cross: {scalar: [bool, u32], width: 1, flow: both-arms, record: bare}}
  - {family: ballot, cross: {scalar: [bool, u32], width: 1, flow: [break-block, after-while], live: kept}}

  - {family: shuffle, cross: {mode: [dynamic, const1]}}
  - family: shuffle
    cross:
      mode: [const0, const2, const3, const4, const7, const8, const15, const16, const31, const32, const63]
      scalar: [u8, u32, f64, bool]
      width: 1
  - {family: shuffle, cross: {scalar: u32, width: 1, flow: [both-arms, while, break-block, keys], live: kept}}
  - {family: shuffle, cross: {scalar: u32, width: 1, flow: branch, operand: all}}
  - {family: shuffle, cross: {op: xor, mode: const1, scalar: i32, width: 1, flow: branch, consumer: all}}

  - {family: quad, cross: {mode: [none, dynamic, const1]}}
  - {family: quad, cross: {mode: [const0, const2, const3], width: 1}}
  - {family: quad, cross: {scalar: u32, width: 1, flow: [both-arms, while, break-block, keys], live: kept}}
  - {family: quad, cross: {op: swap-diagonal, scalar: i32, width: 1, flow: branch, consumer: all}}

  - {family: rotate, cross: {mode: [dynamic, clustered4]}}
  - family: rotate
    cross:
      mode: ["clustered*", const1, const2, const3, const4, const15, const16, const31, const32, const63]
      scalar: [u8, u32, f64, bool]
      width: 1
  - {family: rotate, cross: {scalar: u32, width: 1, flow: [both-arms, while, break-block, keys], live: kept}}

  - {family: partition, cross: {}}
  - {family: partition, cross: {width: 1, flow: branch, floats: nan}}
  - {family: partition, cross: {scalar: u32, width: 1, flow: [both-arms, while, break-block, keys]}}

  - {family: builtin, cross: {flow: uniform, shape: all, size: all}}
  - {family: builtin, cross: {flow: uniform, shape: [7, 33, 65, 100, 1x9, 5x7, 16x2, 1x1x9, 2x3x5, 4x4x4]}}
  - {family: builtin, cross: {flow: [branch, while]}}

  - {family: vote, depth: full, cross: {width: 1, flow: all, opt: all, reconverge: [default, maximal]}}
  - {family: ballot, depth: full, cross: {width: [1, 4], flow: all, reconverge: [default, maximal]}}
  - {family: shuffle, depth: full, cross: {mode: [dynamic, const1], width: 1, flow: all}}
  - {family: quad, depth: full, cross: {width: 1, flow: all}}
  - {family: rotate, depth: full, cross: {mode: all, width: 1, flow: [branch, while, keys]}}
  - {family: partition, depth: full, cross: {scalar: [u32, f32], width: 1, flow: all}}
  - {family: builtin, depth: full, cross: {flow: [branch, while], shape: all, size: all}}
