embedded_files += files(
  'codegen.yaml',
  'flows.yaml',
  'hlsl.yaml',
  'khr.yaml',
  'amd.yaml',
  'kernels.yaml',
  'lanes.yaml',
  'regressions.yaml',
  'exhaustive.yaml',
  'groups.yaml',
  'quick.txt',
)
