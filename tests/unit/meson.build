unit_tests = [
  'base',
  'bugs',
  'bundle',
  'contexts',
  'exhaustive',
  'flows',
  'groups',
  'judge',
  'kernels',
  'lane_oracles',
  'machine_flow',
  'machine_replay',
  'machine_values',
  'pinned',
  'process',
  'reroll',
  'scans',
  'selection',
  'shader_edits',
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

# It has a scripted engine in place of the real one, and runs the commands themselves.
test('agreement',
  executable('test_agreement', 'test_agreement.c', 'scripted_engine.c',
    objects: wavects.extract_objects('command.c', 'run_status.c', 'commands/diff.c',
      'commands/report.c', 'commands/run.c'),
    link_with: core_library, include_directories: includes, dependencies: [libraries, cmocka],
    build_by_default: false),
  suite: 'unit', protocol: 'tap', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}, timeout: 300)

# It has its own executor in place of a device.
test('tightening',
  executable('test_tightening', 'test_tightening.c',
    link_with: core_library, include_directories: includes, dependencies: [libraries, cmocka],
    build_by_default: false),
  suite: 'unit', protocol: 'tap', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}, timeout: 300)
