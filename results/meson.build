embedded_files += files(
  'bugs/glslang.txt',
  'bugs/lavapipe.txt',
  'bugs/nvidia.txt',
  'bugs/radv-llvm.txt',
  'bugs/radv.txt',
  'bugs/swiftshader.txt',
  'reproducers/drivers.yaml',
  'reproducers/radv-registers.yaml',
  'reproducers/radv.yaml',
)
