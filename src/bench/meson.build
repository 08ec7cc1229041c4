sources += files(
  'figures.c',
  'measure.c',
  'print.c',
)
