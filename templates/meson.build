embedded_files += files(
  'repro.amber.in',
  'repro.c.in',
  'repro.md.in',
)
