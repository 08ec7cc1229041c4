sources += files(
  'case_name.c',
  'describe.c',
  'escape.c',
  'json_fields.c',
  'lane_table.c',
  'result_line.c',
  'results_file.c',
  'summary.c',
  'terminal.c',
  'text_report.c',
)
