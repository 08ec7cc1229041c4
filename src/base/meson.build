sources += files(
  'caps.c',
  'embedded.c',
  'error.c',
  'escape.c',
  'file.c',
  'memory.c',
  'os/cores.c',
  'random.c',
  'stream.c',
  'text.c',
  'type.c',
)
