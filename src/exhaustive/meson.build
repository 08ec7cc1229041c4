sources += files(
  'digest.c',
  'digest_kernels.c',
  'explain.c',
  'sweep.c',
  'sweep_source.c',
)
