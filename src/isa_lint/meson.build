sources += files(
  'atomics.c',
  'dataflow.c',
  'dpp.c',
  'inspect.c',
  'statistics.c',
)
