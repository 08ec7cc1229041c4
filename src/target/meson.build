sources += files('emulated.c', 'open.c', 'oracle_device.c', 'radv.c')

subdir('vulkan')
