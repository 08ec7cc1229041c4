coverage_page = executable('coverage_page', 'coverage_page.c', dependencies: core,
  build_by_default: false)
