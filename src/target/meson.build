sources += files('target.c')

subdir('vulkan')
subdir('amd')
