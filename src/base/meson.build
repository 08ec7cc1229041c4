sources += files(
  'caps.c',
  'embedded.c',
  'error.c',
  'file.c',
  'memory.c',
  'random.c',
  'text.c',
  'type.c',
)
