project('wavects', 'c', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'buildtype=release'])

cc = meson.get_compiler('c')

version = meson.project_version()
if get_option('commit') != ''
  version += '+' + get_option('commit')
endif

# Contraction stays off because the oracle and the interpreter round each step themselves.
add_project_arguments('-D_GNU_SOURCE', '-ffp-contract=off',
  '-DWAVECTS_VERSION="@0@"'.format(version),
  '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
  '-Wformat=2', '-Wundef', '-Wno-missing-field-initializers',
  language: 'c')

# glslang is built without type information, which this check would need at link time.
add_project_arguments('-fno-sanitize=vptr', language: 'cpp')

if get_option('fuzzers')
  assert(cc.get_id() == 'clang', 'the fuzzers need CC=clang CXX=clang++')
  fuzzing = ['-fsanitize=fuzzer-no-link,address,undefined', '-fno-sanitize-recover=all', '-g']
  add_project_arguments(fuzzing, language: 'c')
  add_project_link_arguments(fuzzing, language: ['c', 'cpp'])
endif

includes = include_directories('src')
sources = []
embedded_files = []
libraries = [
  cc.find_library('m'),
  dependency('threads'),
  dependency('jansson'),
  dependency('yaml-0.1'),
  dependency('libxxhash'),
]

subdir('cases')
subdir('shaders')
subdir('templates')
subdir('results')
subdir('src')
subdir('tools')
subdir('packaging')
subdir('tests')
