sources += files(
  'amber_script.c',
  'c_program.c',
  'capture.c',
  'folder.c',
  'marked_code.c',
  'needs.c',
  'readme.c',
  'repro.c',
  'reproducer.c',
  'shader_case_file.c',
  'shader_repro.c',
  'steps_repro.c',
)
