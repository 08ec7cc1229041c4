unit_tests = [
  'base',
  'exhaustive',
  'flows',
  'groups',
  'judge',
  'lane_oracles',
  'pinned',
  'process',
  'scans',
  'selection',
  'shaders',
  'spirv',
  'trials',
  'engine',
  'expectations',
  'isa_lint',
  'hlsl',
  'results_file',
  'terminal',
  'triage',
]

foreach name : unit_tests
  test(name,
    executable('test_' + name, 'test_' + name + '.c',
      dependencies: [core, cmocka], build_by_default: false),
    suite: 'unit', protocol: 'tap', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}, timeout: 300)
endforeach
