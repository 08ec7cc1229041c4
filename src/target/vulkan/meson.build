# volk opens the loader at run time, so only the headers are needed to build.
cc.has_header('volk.h', required: true)
libraries += dependency('dl')

sources += files(
  'buffer.c',
  'check.c',
  'choose.c',
  'describe.c',
  'dispatcher.c',
  'executable.c',
  'instance.c',
  'layout.c',
  'loader.c',
  'physical.c',
  'pipeline.c',
  'validation.c',
  'vulkan.c',
)
