subdir('base')
subdir('amdgpu')
subdir('oracle')
subdir('ir')
subdir('cases')
subdir('stimulus')
subdir('shader')
subdir('target')
subdir('isa_lint')
subdir('judge')
subdir('results')
subdir('execute')
subdir('report')
subdir('runner')
subdir('reduce')
subdir('repro')
subdir('fuzz')
subdir('bench')

embed = executable('embed', '../tools/embed.c', native: true)
sources += custom_target('embedded_table.c',
  input: embedded_files,
  output: 'embedded_table.c',
  command: [embed, '@OUTPUT@', '@SOURCE_ROOT@', '@INPUT@'])

core_library = static_library('wavects-core', sources, pic: false,
  include_directories: includes, dependencies: libraries)
# Linking it whole makes two functions of one name an error, where an archive would pick either.
core = declare_dependency(link_whole: core_library, link_args: intercepted,
  include_directories: includes, dependencies: libraries)

subdir('cli')
