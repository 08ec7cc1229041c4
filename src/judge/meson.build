sources += files(
  'findings.c',
  'gatherings.c',
  'identity.c',
  'judge.c',
  'operands.c',
  'regrouping.c',
  'results.c',
  'survivors.c',
)
