# Each name is a script here; lib.sh says how to write one.

# tests/run runs these on the build that has the sanitizers.
e2e_tests = [
  'amd',
  'bench',
  'bugs',
  'case_files',
  'codegen',
  'compile_only',
  'contexts',
  'diff',
  'exec',
  'exhaustive',
  'fix_loop',
  'fuzz',
  'groups',
  'harness',
  'hlsl',
  'planted',
  'released',
  'report',
  'repro',
  'ci',
  'run',
  'shaders',
  'survival',
]

# These are too slow for that, or run programs other than wavects, so they get the release build.
heavy_tests = [
  'amd_suite',
  'coverage',
  'examples',
  'install',
  'launcher',
  'memory',
  'planted_quick',
  'report_page',
  'reproducers',
  'shaders_on_drivers',
  'with_mesa',
]

also_needs = {
  'coverage': coverage_page,
  'exec': ordinary_program,
  'install': [manual, portable_archive, ordinary_program],
  'planted': planted,
  'planted_quick': planted,
  'with_mesa': ordinary_program,
  'shaders_on_drivers': [planted, second_opinion],
}

foreach suite, names : {'e2e': e2e_tests, 'heavy': heavy_tests}
  foreach name : names
    test(name, bash, args: files(name + '.sh'), depends: [wavects, layer, also_needs.get(name, [])],
      env: {'WAVECTS': wavects.full_path(), 'BUILD': meson.project_build_root()},
      suite: suite, protocol: 'tap', timeout: 900)
  endforeach
endforeach
