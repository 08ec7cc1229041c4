sources += files(
  'campaign.c',
  'cause.c',
  'summary.c',
)
