cli_sources = files(
  'command.c',
  'diff.c',
  'help.c',
  'main.c',
  'report.c',
)

wavects = executable('wavects', cli_sources, dependencies: core, install: true)
