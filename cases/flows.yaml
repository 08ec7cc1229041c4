# Named control flows. `op` is where the operation stands; docs/case-files.md has the language.
format: 1
flows:
  uniform: [op]
  branch:
    - {if: mask, then: op}
  nested:
    - if: mask
      then: [{if: a, then: op, else: op}]
  both-arms:
    - {if: mask, then: op, else: op}
  # One operand before, inside and after a branch tempts a compiler to reuse a result.
  around:
    - op
    - {if: mask, then: op}
    - op
  # Nothing is promised after an inner merge, except under maximal reconvergence.
  inner-merge:
    - if: mask
      then: [{if: a, then: op}, op]
  lane-below:
    - {if: low, then: op, else: op}
  lane-parity:
    - if: odd
      then: op
      else: [{if: not first, then: op}]
  workgroup-branch:
    - {if: workgroup, then: op, else: op}
  # Its last site is promised from subgroup uniform control flow on.
  subgroup-branch:
    - if: subgroup
      then: [{if: mask, then: op}, op]
  switch:
    - switch: [op, op, op]
  fallthrough:
    - switch: [[op, fallthrough], op, [], op]
  early-return:
    - {if: not mask, then: return}
    - op
  call:
    - if: mask
      then: {call: op}
  call-return:
    - call: [{if: not mask, then: return}, op]
    - op
  uniform-loop:
    - loop: op
  loop-branch:
    - loop: {if: coin, then: op}
  # Each lane has its own trip count.
  while:
    - while: op
  after-while:
    - while: op
    - op
  break:
    - loop: [{if: done, then: break}, op]
  break-block:
    - loop: {if: done, then: [op, break]}
  continue:
    - loop: [{if: not coin, then: continue}, op]
  loop-return:
    - loop: [{if: done, then: [op, return]}]
    - op
  nested-loops:
    - while: {while: op}
  keys:
    - keys: op
