# Faults that `wavects fuzz` found in real drivers, as `wavects repro` shrank them. Faults that a
# case of the standard depth shows by itself are not repeated here.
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
