# fuzz.h says how to add one.
fuzz_targets = [
  'assembly',
  'results',
  'baseline',
  'cases',
  'spirv',
]

replay = static_library('replay', 'replay.c', include_directories: includes, build_by_default: false)

foreach name : fuzz_targets
  source = 'fuzz_' + name + '.c'
  if get_option('fuzzers')
    executable('fuzz_' + name, source, dependencies: core, link_args: '-fsanitize=fuzzer')
  else
    test('fuzz_' + name,
      executable('fuzz_' + name, source, link_whole: replay, dependencies: core,
        build_by_default: false),
      args: meson.current_source_dir() / 'corpus' / name, suite: 'fuzz', protocol: 'tap')
  endif
endforeach
