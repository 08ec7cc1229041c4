# Faults that `wavects fuzz` found in real drivers, as `wavects repro` shrank them. A fault of one
# operation needs no entry, since a case's name reproduces it.
format: 1
cases:
  # lavapipe 22.3.6. Lanes that have left the loop get the sum of a later iteration.
  - name: result-leaves-a-loop
    flow: [{keys: op}]
    live: kept
    op: khr.add
    mask: [5]
    values: [0, 0, 0, 0, 0, 0, 0, 1]

  # SwiftShader 5.0.0. The same, where the block that leaves holds a loop of its own.
  - name: result-leaves-nested-loops
    flow: [{keys: [{loop: op}, op]}]
    live: kept
    op: builtin.active-lanes
    sites: 1
    mask: [1]

  # lavapipe 25.0.7 crashes.
  - name: keys-in-a-divergent-loop
    flow: [{while: [{keys: op}, op]}]
    op: builtin.lane-id
    sites: 1
    mask: [0, 2]

  # RADV 22.3.6 with ACO. After the loop, uint(true) is all ones.
  - name: vote-leaves-a-loop
    flow: [{keys: op}]
    live: kept
    op: vote.all-equal
    values: 0

  # lavapipe 22.3.6. In a partly filled subgroup, the second arm's loop is cut short.
  - name: loop-beside-keys
    flow: [{if: not mask, then: {keys: op}, else: {loop: op}}, op]
    shape: default
    op: builtin.lane-id
    sites: 2
    mask: [4]

  # NVIDIA 580.178.04. The first iteration's sum of zeros is garbage, in uniform control flow.
  - name: reduction-in-nested-loops
    flow: [{loop: {loop: op}}]
    live: pressure
    op: khr.add
    mask: none
    values: 0
