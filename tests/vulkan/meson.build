# These shaders are compiled outside wavects, so that the target is tested on its own.
glslang_program = find_program('glslangValidator', required: get_option('tests'))
if not glslang_program.found()
  subdir_done()
endif

modules = []
foreach variant : ['KHR', 'AMD']
  modules += custom_target(input: 'sum.comp', output: variant + '.spv',
    command: [glslang_program, '--quiet', '--target-env', 'vulkan1.1', '-D' + variant,
              '@INPUT@', '-o', '@OUTPUT@'])
endforeach

test('vulkan',
  executable('test_vulkan', 'test_vulkan.c', dependencies: [core, cmocka], build_by_default: false),
  depends: [modules, layer], workdir: meson.current_build_dir(),
  suite: 'unit', protocol: 'tap', timeout: 300)
