format: 1
flows:
  twice: [op, {loop: [{if: not coin, then: continue}, op]}]
sets:
  - family: khr
    cross: {op: add, mode: reduce, scalar: "u3*", width: 1, flow: twice}
cases:
  - name: one-scan
    op: khr.add
    mode: exclusive
    type: i32
    mask: [0, 2, 4-7]
    values: [5, -1, 0x7fffffff]
  - name: chain
    flow: [{switch: [[op, fallthrough], op]}, {keys: op}]
    shape: 2s
    steps:
      - {op: khr.max, type: f32x2, sites: [0, 1]}
      - {op: shuffle.xor, type: u32, operand: fed, sites: 2}
      - {op: vote.elect}
    trials:
      - keys: [0, 1, 2, 3]
        inputs:
          - values: [[1.5, -2], [inf, 0.25]]
          - {values: [1, 2, 4, 8], arguments: 1}
          - {}
      - mask: 0b0110
  - name: generated
    flow: twice
    op: atomic.add
    memory: shared
    seed: 7
