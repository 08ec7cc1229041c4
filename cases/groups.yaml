# The families whose results depend on other subgroups (docs/groups.md). An axis that a set leaves
# out has its usual values (docs/case-files.md).
format: 1
sets:
  # Every operator and type, in each memory and at each scope.
  - {family: atomic, cross: {}}
  - {family: atomic, cross: {flow: branch, memory: all, address: [uniform, varying]}}
  - {family: atomic, cross: {flow: branch, scope: device}}
  - {family: atomic, cross: {scalar: [u32, i64], flow: branch, scope: subgroup, address: [uniform, varying]}}
  - {family: atomic, cross: {scalar: i32, flow: branch, scope: subgroup, memory: shared}}
  # Compilers choose among a multiplication, a reduction and a scan by what they know of the operand,
  # and by whether the result is used.
  - {family: atomic, cross: {scalar: i32, flow: branch, operand: all}}
  - {family: atomic, cross: {flow: branch, operand: [varying, uniform], result: all}}
  - {family: atomic, cross: {scalar: [u32, i64], flow: branch, operand: uniform, memory: shared, result: all}}
  - {family: atomic, cross: {scalar: u32, flow: uniform, operand: [literal, push], memory: shared, scope: device}}
  - {family: atomic, cross: {scalar: u32, flow: branch, operand: uniform, memory: all, address: varying}}
  - {family: atomic, cross: {op: [subtract, min, xor, exchange], scalar: u32, flow: [while, break-block, keys, early-return], operand: [varying, uniform]}}
  - {family: atomic, cross: {op: [add, subtract, max], scalar: u32, flow: loop-branch, operand: [counter, fed]}}
  - {family: atomic, cross: {op: [subtract, or], scalar: u32, flow: both-arms, address: site, record: bare}}
  - {family: atomic, cross: {op: compare-exchange, scalar: u32, flow: [while, both-arms], operand: [varying, lane]}}
  - {family: atomic, cross: {scalar: f32, flow: branch, operand: [literal, one, uniform], memory: all}}
  - {family: atomic, cross: {scalar: f32, flow: while, memory: all}}
  # NaN in the operands and the cell, and an infinity that a compiler may multiply by a count of 0.
  - {family: atomic, cross: {scalar: [f32, f64], flow: branch, operand: [varying, uniform], floats: nan, memory: all}}

  - {family: queue, cross: {memory: all, scope: [workgroup, device]}}
  - {family: queue, cross: {flow: branch, memory: all, scope: subgroup}}
  # Two counters, chosen by a divergent branch or by each lane.
  - {family: queue, cross: {flow: both-arms, address: all, memory: all}}
  - {family: queue, cross: {flow: [while, break-block, keys, early-return]}}
  - {family: queue, cross: {flow: both-arms, address: site, reconverge: maximal}}
  - {family: queue, cross: {flow: branch, memory: shared, shape: [1, max]}}

  # Barriers make these dear to compile, so only the full depth crosses every axis.
  - {family: workgroup, pairs: {op: [add, min, max, amd-add, amd-min, amd-max], scalar: [i32, u32, f32], flow: uniform, shape: 4s}}
  - {family: workgroup, pairs: {op: "*-nonuniform", scalar: [i32, u32, f32], flow: branch, shape: 4s}}
  - {family: workgroup, cross: {op: amd-add-nonuniform, mode: exclusive, scalar: [u8, i64, f16], flow: branch}}
  - {family: workgroup, cross: {op: add-nonuniform, mode: inclusive, scalar: u32, flow: branch, shape: [1, sminus1, splus1, max]}}
  - {family: workgroup, cross: {op: amd-add, mode: reduce, scalar: u32, flow: uniform, shape: [s, max]}}
  # Two masks often leave a subgroup wholly inactive.
  - {family: workgroup, cross: {op: [max-nonuniform, amd-add-nonuniform], mode: exclusive, scalar: i32, flow: nested}}
  - {family: workgroup, cross: {op: add, mode: exclusive, scalar: u32, flow: uniform-loop, operand: fed}}

  - {family: atomic, depth: full, cross: {operand: all, address: all, memory: all, result: all, scope: [workgroup, device]}}
  - {family: atomic, depth: full, cross: {operand: [varying, uniform], address: all, memory: all, scope: subgroup}}
  - {family: atomic, depth: full, cross: {scalar: [i32, u64], flow: all, operand: [varying, uniform], memory: all}}
  - family: atomic
    depth: full
    pairs: {flow: all, operand: all, address: all, live: all, memory: all, opt: all, reconverge: all, record: all, result: all, scope: all, shape: all, size: all}
  - {family: queue, depth: full, cross: {flow: all, address: all, memory: all, reconverge: [default, maximal]}}
  - family: queue
    depth: full
    pairs: {flow: all, address: all, live: all, memory: all, opt: all, reconverge: all, record: all, scope: all, shape: all, size: all}
  - {family: workgroup, depth: full, cross: {op: [add, min, max, amd-add, amd-min, amd-max], flow: uniform}}
  - {family: workgroup, depth: full, cross: {op: "*-nonuniform", flow: branch}}
  - {family: workgroup, depth: full, cross: {op: "*add*", scalar: i32, shape: all}}
  - family: workgroup
    depth: full
    pairs: {flow: all, operand: all, live: all, opt: all, reconverge: all, record: all, shape: all, size: all}
