# The other families whose results belong to single lanes. An axis that a set leaves out has its
# usual values (docs/case-files.md).
format: 1
sets:
  - {family: vote, cross: {}}
  - {family: vote, cross: {width: [1, 2], flow: branch, floats: [relaxed, nan]}}
  - {family: vote, cross: {scalar: [bool, u32], width: 1, flow: all}}
  - {family: vote, cross: {scalar: [bool, u32, f32], width: 1, flow: branch, operand: all}}
  - {family: vote, cross: {scalar: [bool, u32], width: 1, flow: both-arms, record: bare}}
  - {family: vote, cross: {op: [all, any, all-equal, elect], scalar: [bool, u32], width: 1, flow: around, record: bare, opt: on}}
  - {family: vote, cross: {scalar: [u8, i64, f32], width: 1, flow: [both-arms, while]}}
  - {family: vote, cross: {scalar: [bool, u32], width: 1, flow: branch, shape: [1, s]}}
  - {family: vote, cross: {scalar: [bool, u32], width: 1, flow: [keys, break-block], reconverge: maximal}}

  - {family: ballot, cross: {mode: [none, reduce, inclusive, exclusive, dynamic]}}
  - {family: ballot, cross: {mode: const3, flow: branch}}
  - family: ballot
    cross:
      mode: [const0, const1, const2, const4, const5, const6, const7, const15, const16, const31, const32, const63]
      scalar: u32
      width: [1, 4]
      flow: branch
  - family: ballot
    cross: {op: [ballot, inverse, bit-count, find-lsb], flow: all}
  - family: ballot
    cross: {op: [find-msb, bit-extract, ballot-legacy], flow: [both-arms, switch, call, while, break-block]}
  - family: ballot
    cross: {op: [broadcast, broadcast-first, broadcast-legacy], scalar: u32, width: 1, flow: all}
  - {family: ballot, cross: {op: "broadcast*", scalar: [u8, i64, f32], width: 1, flow: [both-arms, while]}}
  - {family: ballot, cross: {op: broadcast-first, scalar: i32, width: 1, flow: branch, consumer: [sub, rsub]}}
  - {family: ballot, cross: {op: [ballot, broadcast-first], scalar: [bool, u32], width: 1, flow: branch, shape: [1, s]}}
  - {family: ballot, cross: {scalar: [bool, u32], width: 1, flow: branch, operand: all}}
  - {family: ballot, cross: {op: "broadcast*", scalar: u32, width: 1, flow: around, operand: fed}}
  - {family: ballot, cross: {scalar: [bool, u32], width: 1, flow: both-arms, record: bare}}
  - {family: ballot, cross: {op: [ballot, broadcast-first], scalar: [bool, u32], width: 1, flow: around, record: bare, opt: on}}
  - {family: ballot, cross: {scalar: [bool, u32], width: 1, flow: [break-block, after-while], live: kept}}

  - {family: shuffle, cross: {mode: dynamic}}
  - {family: shuffle, cross: {mode: const1, flow: branch}}
  - {family: shuffle, cross: {mode: const1, width: 1}}
  - family: shuffle
    cross:
      mode: [const0, const2, const3, const4, const5, const6, const7, const8, const15, const16, const31, const32, const63]
      scalar: [u8, u32, f64, bool]
      width: 1
      flow: branch
  - {family: shuffle, cross: {scalar: u32, width: 1, flow: [both-arms, while, break-block, keys, switch, call], live: kept}}
  - {family: shuffle, cross: {mode: dynamic, scalar: [u8, i64, f32], width: 1, flow: [both-arms, while], live: kept}}
  - {family: shuffle, cross: {scalar: u32, width: 1, flow: early-return, opt: on}}
  - {family: shuffle, cross: {scalar: u32, width: 1, flow: branch, shape: s}}
  - {family: shuffle, cross: {mode: dynamic, scalar: u32, width: 1, flow: branch, record: bare}}
  - {family: shuffle, cross: {mode: const1, scalar: f32, width: 1, flow: branch, consumer: [sub, rsub]}}
  - {family: shuffle, cross: {scalar: u32, width: 1, flow: branch, operand: all}}
  # A uniform float is at times an infinity.
  - {family: shuffle, cross: {scalar: "f*", width: 1, flow: branch, operand: uniform}}
  # A loop's counter is the same in all its active lanes, and stale in those that have left.
  - {family: shuffle, cross: {mode: dynamic, scalar: u32, width: [1, 3], flow: while, operand: counter}}
  # One shuffle's result is the next one's operand.
  - {family: shuffle, cross: {mode: [dynamic, const1], scalar: u32, width: 1, flow: [around, uniform-loop], operand: fed}}
  - {family: shuffle, cross: {op: xor, mode: const1, scalar: i32, width: 1, flow: branch, consumer: all}}

  - {family: quad, cross: {mode: [none, dynamic]}}
  - {family: quad, cross: {mode: const1, flow: branch}}
  - {family: quad, cross: {mode: [const0, const1, const2, const3], width: 1}}
  - {family: quad, cross: {scalar: u32, width: 1, flow: [both-arms, while, break-block, keys, switch, call], live: kept}}
  - {family: quad, cross: {scalar: [u8, i64, f32], width: 1, flow: while, live: kept}}
  - {family: quad, cross: {scalar: u32, width: 1, flow: early-return, opt: on}}
  - {family: quad, cross: {scalar: u32, width: 1, flow: branch, operand: all}}
  - {family: quad, cross: {scalar: u32, width: [1, 3], flow: while, operand: counter}}
  - {family: quad, cross: {scalar: u32, width: 1, flow: around, operand: fed}}
  - {family: quad, cross: {scalar: u32, width: 1, flow: uniform, shape: 8x4}}
  - {family: quad, cross: {op: swap-horizontal, scalar: u32, width: 1, flow: branch, record: bare}}
  - {family: quad, cross: {op: swap-diagonal, scalar: i32, width: 1, flow: branch, consumer: all}}

  - {family: rotate, cross: {mode: [dynamic, clustered4]}}
  - family: rotate
    cross:
      mode: ["clustered*", const1, const2, const3, const4, const15, const16, const31, const32, const63]
      scalar: [u8, u32, f64, bool]
      width: 1
  - {family: rotate, cross: {scalar: u32, width: 1, flow: [both-arms, while, break-block, keys], live: kept}}
  - {family: rotate, cross: {mode: [dynamic, clustered4], scalar: u32, width: 1, flow: branch, operand: all}}
  - {family: rotate, cross: {mode: dynamic, scalar: u32, width: [1, 3], flow: while, operand: counter}}
  - {family: rotate, cross: {mode: [dynamic, clustered4], scalar: u32, width: 1, flow: around, operand: fed}}
  - {family: rotate, cross: {mode: const1, scalar: i32, width: 1, flow: branch, consumer: [sub, rsub]}}

  - {family: partition, cross: {}}
  - {family: partition, cross: {width: 1, flow: branch, floats: nan}}
  - {family: partition, cross: {scalar: u32, width: 1, flow: [both-arms, while, break-block, keys]}}
  - {family: partition, cross: {scalar: u32, width: 1, flow: branch, operand: [literal, uniform, select]}}

  - {family: sign, cross: {mode: [reduce, inclusive, exclusive, clustered4], width: 1, flow: branch}}
  - {family: sign, cross: {op: "s*", scalar: [u16, u32], width: 2, flow: uniform}}
  # The shortcut for a uniform operand has its own copy of the identity.
  - {family: sign, cross: {mode: exclusive, width: 1, flow: branch, operand: [literal, uniform]}}

  - {family: builtin, cross: {flow: uniform, shape: all, size: all}}
  - {family: builtin, cross: {flow: uniform, shape: [7, 33, 65, 100, 1x9, 5x7, 16x2, 1x1x9, 2x3x5, 4x4x4]}}
  # More than one subgroup in two and three dimensions, even at size 64.
  - {family: builtin, cross: {flow: uniform, shape: [16x9, 8x3x5]}}
  - {family: builtin, cross: {flow: [branch, while, call]}}
  - {family: builtin, cross: {op: [ge-mask, gt-mask], flow: uniform, record: bare}}

  - {family: vote, depth: full, cross: {width: 1, flow: all, opt: all, reconverge: [default, maximal]}}
  - {family: ballot, depth: full, cross: {width: [1, 4], flow: all, reconverge: [default, maximal]}}
  - {family: shuffle, depth: full, cross: {mode: [dynamic, const1], width: 1, flow: all}}
  - {family: quad, depth: full, cross: {width: 1, flow: all}}
  - {family: rotate, depth: full, cross: {mode: all, width: 1, flow: [branch, while, keys]}}
  - {family: partition, depth: full, cross: {scalar: [u32, f32], width: 1, flow: all}}
  - {family: sign, depth: full, cross: {mode: all, operand: [varying, literal, uniform]}}
  - {family: builtin, depth: full, cross: {flow: [branch, while], shape: all, size: all}}
