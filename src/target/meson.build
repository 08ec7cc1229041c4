sources += files(
  'emulated.c',
  'environment.c',
  'open.c',
  'oracle_device.c',
  'radv.c',
  'selector.c',
  'shim/interpose.c',
  'shim/shimmed.c',
  'shim/targets.c',
)

subdir('vulkan')
