sources += files(
  'escape.c',
  'json_fields.c',
  'result_line.c',
  'results_file.c',
)
