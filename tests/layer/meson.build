layer_base = []
foreach name : ['error', 'feature', 'memory', 'spirv_edit', 'spirv_module']
  layer_base += files('../../src/base' / name + '.c')
endforeach
layer = shared_module('misbehave', 'faults.c', 'layer.c', 'one_mask.c', layer_base,
  include_directories: includes, dependencies: dependency('libxxhash'), build_by_default: false)
configure_file(input: 'misbehave.json', output: 'misbehave.json', configuration: {'LIBRARY': layer.full_path()})
