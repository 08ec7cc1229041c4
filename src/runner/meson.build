sources += files(
  'execute.c',
  'pipeline_spec.c',
)
