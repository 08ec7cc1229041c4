sources += files('emulated.c', 'open.c', 'radv.c')

subdir('vulkan')
