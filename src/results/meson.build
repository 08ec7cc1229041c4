libraries += dependency('libpcre2-8')

sources += files(
  'describe_run.c',
  'expectations/baseline.c',
  'expectations/expectations.c',
  'expectations/known.c',
  'expectations/list_file.c',
  'expectations/list_notes.c',
  'expectations/regex_list.c',
  'journal.c',
  'json_fields.c',
  'outcome.c',
  'result_line.c',
  'results_file.c',
  'run_folder.c',
)
