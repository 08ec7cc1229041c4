second_opinion = executable('second-opinion', 'as_shader.c', 'main.c',
  objects: wavects.extract_objects('command.c'),
  dependencies: core, build_by_default: false)
