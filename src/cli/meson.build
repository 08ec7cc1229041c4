cli_sources = files(
  'command.c',
  'diff.c',
  'help.c',
  'list.c',
  'main.c',
  'report.c',
  'show.c',
)

wavects = executable('wavects', cli_sources, dependencies: core, install: true)
