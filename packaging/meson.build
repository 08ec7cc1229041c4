bash = find_program('bash')
completion = files('wavects.bash')

manual = custom_target('wavects.1',
  input: ['manual.sh', 'wavects.1.in', wavects],
  output: 'wavects.1',
  command: [bash, '@INPUT@'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1')

install_data(completion, rename: 'wavects',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions')

# The same objects, linked again. The archives come first, so the shared libraries that the core
# asks for are no longer needed, and the linker drops them.
portable = executable('wavects-portable',
  objects: wavects.extract_all_objects(recursive: false),
  dependencies: core,
  link_args: ['-l:libjansson.a', '-l:libyaml.a', '-l:libxxhash.a', '-l:libpcre2-8.a',
              '-static-libstdc++', '-static-libgcc', '-Wl,--gc-sections', '-s'],
  build_by_default: false)

portable_archive = custom_target('wavects-portable.tar.gz',
  input: ['archive.sh', portable, manual, completion, '../LICENSE'],
  output: 'wavects-portable.tar.gz',
  command: [bash, '@INPUT@', 'wavects-' + meson.project_version(), '@OUTPUT@'])
