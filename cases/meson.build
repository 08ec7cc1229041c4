embedded_files += files(
  'flows.yaml',
  'khr.yaml',
  'amd.yaml',
  'lanes.yaml',
)
