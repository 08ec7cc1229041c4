sources += files(
  'amber_script.c',
  'c_program.c',
  'capture.c',
  'marked_code.c',
  'needs.c',
  'readme.c',
  'repro.c',
  'reproducer.c',
)
