sources += files(
  'amber_script.c',
  'c_dispatch.c',
  'c_program.c',
  'capture.c',
  'marked_code.c',
  'needs.c',
  'readme.c',
  'repro.c',
  'reproducer.c',
  'shader_c_program.c',
  'shader_case_file.c',
  'shader_repro.c',
)
