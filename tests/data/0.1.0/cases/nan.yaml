format: 1
cases:
  - name: khr.max.reduce.f16.uniform.varying.floats-nan-shrunk
    flow: [op]
    op: khr.max
    mode: reduce
    type: f16
    mask: all
    values: [0, nan]
