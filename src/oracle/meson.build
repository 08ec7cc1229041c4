sources += files(
  'verdict.c',
)
