cli_sources = files(
  'bench.c',
  'command.c',
  'deqp.c',
  'devices.c',
  'diff.c',
  'fuzz.c',
  'help.c',
  'list.c',
  'main.c',
  'report.c',
  'repro.c',
  'show.c',
  'run.c',
)

wavects = executable('wavects', cli_sources, dependencies: core, install: true)
