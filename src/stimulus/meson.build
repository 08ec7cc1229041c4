sources += files(
  'column.c',
  'program.c',
  'program_fill.c',
  'trial.c',
  'values.c',
  'values_float.c',
  'values_integer.c',
)
