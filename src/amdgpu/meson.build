# Only the headers of libdrm, which describe the kernel's interface.
drm_headers = dependency('libdrm', include_type: 'system').partial_dependency(compile_args: true)
libraries += drm_headers

amdgpu_sources = files(
  'address_space.c',
  'chip.c',
  'commands/command_buffer.c',
  'commands/compute.c',
  'commands/packet.c',
  'commands/shader_cache.c',
  'commands/transfers.c',
  'emulator/alu/bits.c',
  'emulator/alu/compare.c',
  'emulator/alu/float.c',
  'emulator/alu/integer.c',
  'emulator/alu/scalar.c',
  'emulator/alu/vector_decode.c',
  'emulator/alu/vector_run.c',
  'emulator/control.c',
  'emulator/decoder.c',
  'emulator/hazards/replay.c',
  'emulator/hazards/rules.c',
  'emulator/hazards/scan.c',
  'emulator/hazards/watcher.c',
  'emulator/lanes/cross_lane.c',
  'emulator/lanes/dpp.c',
  'emulator/lanes/route.c',
  'emulator/lanes/route_avx2.c',
  'emulator/lanes/swizzle.c',
  'emulator/launch.c',
  'emulator/memory/access.c',
  'emulator/memory/lds.c',
  'emulator/memory/scalar_memory.c',
  'emulator/memory/vector_memory.c',
  'emulator/program.c',
  'emulator/undo.c',
  'emulator/wait.c',
  'emulator/wave.c',
  'isa/assembly.c',
  'isa/disassembler.c',
  'isa/llvm.c',
  'isa/names.c',
  'isa/operand.c',
  'isa/disassembler_fallback.c',
  'isa/text_cache.c',
  'kernel/buffers.c',
  'kernel/gpu.c',
  'kernel/intercept.c',
  'kernel/queries.c',
  'kernel/syncobjs.c',
)
sources += amdgpu_sources

# The driver's calls must find these in the program before they find the real ones.
intercepted = []
foreach name : ['ioctl', 'drmGetDevice2', 'drmGetDeviceFromDevId', 'drmGetDevices2']
  intercepted += '-Wl,--export-dynamic-symbol=' + name
endforeach

# The same again for `wavects exec` to load into other programs, which have no sanitizer's runtime.
embedded_files += shared_library('wavects-gpu', amdgpu_sources, 'kernel/preload.c',
  '../base/error.c', '../base/memory.c', '../base/text.c',
  include_directories: includes,
  dependencies: [cc.find_library('m'), dependency('threads'), dependency('dl'), drm_headers],
  c_args: ['-fno-sanitize=all'],
  link_args: ['-fno-sanitize=all', '-s'],
  gnu_symbol_visibility: 'hidden')
