sources += files(
  'cells.c',
  'demands.c',
  'findings.c',
  'gatherings.c',
  'identity.c',
  'judge.c',
  'ledger.c',
  'operands.c',
  'regrouping.c',
  'results.c',
  'survivors.c',
)
