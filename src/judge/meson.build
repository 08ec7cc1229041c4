sources += files(
  'access_log.c',
  'cells.c',
  'clobber.c',
  'expected_outputs.c',
  'findings.c',
  'identity.c',
  'judge.c',
  'operands.c',
  'regrouping.c',
  'results.c',
  'tangles.c',
)
