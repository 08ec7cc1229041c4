sources += files(
  'caps.c',
  'embedded.c',
  'error.c',
  'file.c',
  'memory.c',
  'random.c',
  'stream.c',
  'text.c',
  'type.c',
)
