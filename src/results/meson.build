libraries += dependency('libpcre2-8')

sources += files(
  'bugs/bug.c',
  'bugs/bug_file.c',
  'bugs/known_bugs.c',
  'bugs/sightings.c',
  'bugs/update.c',
  'describe_run.c',
  'expectations/baseline.c',
  'expectations/braces.c',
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
