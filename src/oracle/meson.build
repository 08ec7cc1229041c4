sources += files(
  'combine_float.c',
  'combine_integer.c',
  'combiner.c',
  'compare.c',
  'operations/atomic.c',
  'operations/ballot.c',
  'operations/builtin.c',
  'operations/consumer.c',
  'operations/hlsl.c',
  'operations/movement.c',
  'operations/scan.c',
  'operations/vote.c',
  'serial.c',
  'symptom.c',
  'verdict.c',
)
subdir('machine')
