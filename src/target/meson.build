subdir('vulkan')
subdir('amd')
