embedded_files += files(
  'amd.glsl',
  'amd_lowered.glsl',
  'ballot.glsl',
  'frame.comp',
  'frame.hlsl',
  'rotate.glsl',
  'sweep.comp',
)
