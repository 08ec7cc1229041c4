sources += files(
  'ballot.c',
  'builtin.c',
  'combine_float.c',
  'combine_integer.c',
  'compare.c',
  'consumer.c',
  'hlsl.c',
  'movement.c',
  'scan.c',
  'verdict.c',
  'vote.c',
)
