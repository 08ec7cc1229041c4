format: 1
cases:
  - name: result-leaves-a-loop-shrunk
    flow: [{keys: [op]}]
    live: kept
    op: khr.add
    mode: reduce
    type: u32
    mask: [5]
    values: 1
