sources += files(
  'campaign.c',
  'cause.c',
  'summing_up.c',
)
