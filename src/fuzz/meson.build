sources += files(
  'campaign.c',
  'cause.c',
  'dataflow_name.c',
  'summary.c',
)
