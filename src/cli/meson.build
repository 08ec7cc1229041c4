cli_sources = files(
  'command.c',
  'commands/bench.c',
  'commands/bugs.c',
  'commands/deqp.c',
  'commands/devices.c',
  'commands/diff.c',
  'commands/exec.c',
  'commands/fuzz.c',
  'commands/help.c',
  'commands/list.c',
  'commands/report.c',
  'commands/repro.c',
  'commands/run.c',
  'commands/show.c',
  'main.c',
  'run_status.c',
)

wavects = executable('wavects', cli_sources, dependencies: core, install: true)
