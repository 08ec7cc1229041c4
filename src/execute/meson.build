sources += files(
  'execute.c',
  'exhaustive/checkpoint.c',
  'exhaustive/digest.c',
  'exhaustive/digest_kernels.c',
  'exhaustive/execute_sweep.c',
  'exhaustive/explain.c',
  'exhaustive/sweep.c',
  'exhaustive/sweep_source.c',
  'pipeline_spec.c',
)
