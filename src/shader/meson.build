sources += files(
  'execution_mode.c',
  'flow_code.c',
  'frontend.c',
  'optimizer.cpp',
  'shader.c',
  'source.c',
  'spirv_tools.c',
  'step_code.c',
  'step_names.c',
  'template.c',
  'writer.c',
)

# glslang's pkg-config file names libraries that Debian doesn't ship, and the set differs between
# releases, so each is looked up by name.
foreach name : ['glslang', 'SPIRV', 'glslang-default-resource-limits', 'SPIRV-Tools-opt', 'SPIRV-Tools']
  libraries += cc.find_library(name)
endforeach
foreach name : ['MachineIndependent', 'GenericCodeGen', 'OSDependent', 'OGLCompiler', 'HLSL']
  libraries += cc.find_library(name, required: false)
endforeach
