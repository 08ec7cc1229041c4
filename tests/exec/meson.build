# An ordinary Vulkan program for `wavects exec` to run, so it has no sanitizer and none of src/.
ordinary_program = [
  executable('ordinary',
    'amd.c', 'dispatches.c', 'graphics.c', 'main.c', 'ordering.c', 'session.c', 'transfers.c',
    dependencies: [dependency('vulkan'), cc.find_library('m')],
    c_args: '-fno-sanitize=all', link_args: '-fno-sanitize=all', build_by_default: false),
]

if not glslang_program.found()
  subdir_done()
endif

foreach name : ['bindings.comp', 'cube.comp', 'draw.vert', 'floats.comp', 'grid.comp',
                'halves.comp', 'image.comp', 'list.comp']
  ordinary_program += custom_target(input: 'shaders' / name, output: f'ordinary.@name@.spv',
    command: [glslang_program, '--quiet', '--target-env', 'vulkan1.2', '@INPUT@', '-o', '@OUTPUT@'])
endforeach
