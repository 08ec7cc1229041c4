sources += files(
  'column.c',
  'program.c',
  'program_fill.c',
  'shader/data.c',
  'shader/expected.c',
  'shader/fill.c',
  'shader/given.c',
  'shader/region.c',
  'trial.c',
  'values.c',
  'values_float.c',
  'values_integer.c',
)
