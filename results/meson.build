embedded_files += files(
  'known/glslang-12.0.0.txt',
)
