sources += files(
  'draft.c',
  'edit_flow.c',
  'edit_steps.c',
  'edit_trials.c',
  'lab.c',
  'pin.c',
  'shrink.c',
)
