sources += files(
  'case_executor.c',
  'draft.c',
  'edit_flow.c',
  'edit_steps.c',
  'edit_trials.c',
  'pin.c',
  'shrink.c',
)
