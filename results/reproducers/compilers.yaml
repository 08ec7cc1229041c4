# Shaders that NVK or Turnip don't compile. The records in ../bugs say where.
format: 1
cases:
  - {name: xor-of-a-uniform-bool, flow: uniform, op: khr.xor, type: bool, operand: literal, mask: all, values: true}
  - {name: barrier-in-the-largest-workgroup, flow: uniform, shape: max, op: workgroup.add, mode: inclusive, mask: all, values: 0}
