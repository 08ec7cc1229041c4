format: 1
cases:
  - name: khr.mul.inclusive.u32.branch.varying-shrunk
    flow: [op]
    op: khr.mul
    mode: inclusive
    type: u32
    mask: all
    values: 1
