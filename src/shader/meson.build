sources += files(
  'compile/frontend.c',
  'compile/glslang_job.cpp',
  'compile/optimizer.cpp',
  'compile/outside_compiler.c',
  'compile/source_file.c',
  'compile/spirv_tools.c',
  'generate/cell_code.c',
  'generate/column_buffers.c',
  'generate/dialect.c',
  'generate/feed_code.c',
  'generate/flow_code.c',
  'generate/source.c',
  'generate/step_code.c',
  'generate/step_names.c',
  'generate/writer.c',
  'hlsl.c',
  'lowering.c',
  'reflection.c',
  'reroll/loop.c',
  'reroll/reroll.c',
  'reroll/runs.c',
  'shader.c',
  'template.c',
  'translation.c',
  'whole/module.c',
  'whole/needs.c',
  'whole/record_layout.c',
  'whole/recording_code.c',
)

# glslang's pkg-config file names libraries that Debian doesn't ship, and the set differs between
# releases, so each is looked up by name.
shader_libraries = ['glslang', 'SPIRV', 'glslang-default-resource-limits', 'SPIRV-Tools-opt',
                    'SPIRV-Tools']
shader_tools = get_option('shader_tools')
if shader_tools == ''
  foreach name : shader_libraries
    libraries += cc.find_library(name)
  endforeach
  foreach name : ['MachineIndependent', 'GenericCodeGen', 'OSDependent', 'OGLCompiler', 'HLSL']
    libraries += cc.find_library(name, required: false)
  endforeach
else
  # A search would fall back on the system's libraries in silence, so these are named in full. The
  # folder is searched too, for the newer libstdc++ that they may need.
  folder = shader_tools / 'lib'
  fs = import('fs')
  assert(fs.is_absolute(shader_tools), 'shader_tools must be an absolute path')
  link_args = ['-L' + folder, '-Wl,-rpath,' + folder]
  foreach name : shader_libraries
    path = folder / 'lib@0@.so'.format(name)
    assert(fs.is_file(path), 'shader_tools: there is no ' + path)
    link_args += path
  endforeach
  libraries += declare_dependency(compile_args: '-isystem' + (shader_tools / 'include'),
    link_args: link_args)
endif
