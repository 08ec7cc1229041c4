embedded_files += files(
  'known/glslang-12.0.0.txt',
  'known/lavapipe-22.3.6.txt',
  'known/lavapipe-25.0.7.txt',
  'known/lavapipe-26.2.3.txt',
  'known/nvidia-580.178.04.txt',
  'known/radv-22.3.6.txt',
  'known/radv-25.0.7.txt',
  'known/radv-llvm-22.3.6.txt',
  'known/swiftshader-5.0.0.txt',
)
