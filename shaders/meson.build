embedded_files += files(
  'amd.glsl',
  'amd_lowered.glsl',
  'atomic.glsl',
  'ballot.glsl',
  'frame.comp',
  'frame.hlsl',
  'queue.glsl',
  'rotate.glsl',
  'sweep.comp',
  'workgroup.glsl',
)
