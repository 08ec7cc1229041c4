# An ordinary Vulkan program for `wavects exec` to run, so it has no sanitizer and none of src/.
vulkan_loader = dependency('vulkan', required: get_option('tests'))
if not glslang_program.found() or not vulkan_loader.found()
  ordinary_program = disabler()
  subdir_done()
endif

shader_headers = []
foreach name : ['bindings.comp', 'cube.comp', 'draw.vert', 'floats.comp', 'grid.comp',
                'halves.comp', 'image.comp', 'list.comp']
  shader_headers += custom_target(input: 'shaders' / name, output: name + '.h',
    command: [glslang_program, '--quiet', '--target-env', 'vulkan1.2', '--vn', name.underscorify(),
              '@INPUT@', '-o', '@OUTPUT@'])
endforeach

ordinary_program = executable('ordinary',
  'amd.c', 'dispatches.c', 'graphics.c', 'main.c', 'ordering.c', 'session.c', 'transfers.c',
  shader_headers, dependencies: [vulkan_loader, cc.find_library('m')],
  c_args: '-fno-sanitize=all', link_args: '-fno-sanitize=all')
