embedded_files += files(
  'amd.glsl',
  'amd_lowered.glsl',
  'atomic.glsl',
  'ballot.glsl',
  'bench.comp',
  'frame.comp',
  'frame.hlsl',
  'queue.glsl',
  'rotate.glsl',
  'sign.glsl',
  'sweep.comp',
  'wave_lowered.hlsl',
  'workgroup.glsl',
)

spirv_as = find_program('spirv-as', native: true)
embedded_files += custom_target(input: 'empty.spvasm', output: 'empty.spv',
  command: [spirv_as, '--target-env', 'vulkan1.0', '@INPUT@', '-o', '@OUTPUT@'])
