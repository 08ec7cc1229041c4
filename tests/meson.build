subdir('planted')
subdir('second_opinion')

cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# The status sets a sanitizer's report apart from any status of wavects' own.
add_test_setup('default', is_default: true, env: {
  'ASAN_OPTIONS': 'exitcode=99',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'lsan.supp'),
  # What lavapipe does must not depend on the processor; e2e/lib.sh has the same.
  'GALLIUM_OVERRIDE_CPU_CAPS': 'avx',
  'LP_NATIVE_VECTOR_WIDTH': '256',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1:exitcode=99',
})

subdir('layer')
subdir('unit')
subdir('vulkan')
subdir('amd')
subdir('exec')
subdir('e2e')
subdir('fuzz')
