layer = shared_module('misbehave', 'faults.c', 'layer.c', 'one_mask.c',
  dependencies: dependency('libxxhash'), build_by_default: false)
configure_file(input: 'misbehave.json', output: 'misbehave.json', configuration: {'LIBRARY': layer.full_path()})
