sources += files(
  'case_executor.c',
  'draft.c',
  'edit_flow.c',
  'edit_steps.c',
  'edit_trials.c',
  'pin.c',
  'shader/edit_buffers.c',
  'shader/edit_code.c',
  'shader/edit_expressions.c',
  'shader/edit_statements.c',
  'shader/examine.c',
  'shrink.c',
)
