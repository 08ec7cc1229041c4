cli_sources = files(
  'command.c',
  'help.c',
  'main.c',
)

wavects = executable('wavects', cli_sources, dependencies: core, install: true)
