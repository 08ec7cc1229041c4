#!/bin/bash
# The linters, over all code. $BUILD is a configured build folder, for clang-tidy.
. "$(dirname "$0")/../e2e/lib.sh"

# Not from git, since an unpacked archive is linted too.
project_files() {
    find "$ROOT" -mindepth 1 \( -path "$ROOT/build" -o -path "$ROOT/build-*" -o -name .git \
        -o -path "$ROOT/results/runs" -o -name corpus \) -prune -o -type f \( "$@" \) -print0
}

test_clang_format() {
    project_files -name '*.[ch]' -o -name '*.cpp' | xargs -0 clang-format --dry-run --Werror
}

test_clang_tidy() {
    find "$ROOT"/{src,tests,tools} -name corpus -prune -o \( -name '*.c' -o -name '*.cpp' \) -print0 |
        xargs -0 -n 4 -P "$(nproc)" clang-tidy --quiet -p "$BUILD" \
            2> >(grep -v ' generated\.$' >&2)
}

test_shellcheck() {
    project_files -name '*.sh' -o -name '*.bash' -o -executable ! -name '*.*' | xargs -0 shellcheck
}

test_includes_between_folders_run_one_way() {
    "$ROOT/tests/lint/includes.sh" "$ROOT/src"
}

test_no_type_name_is_defined_twice() {
    "$ROOT/tests/lint/type_names.sh" "$ROOT/src"
}

test_every_test_program_is_in_its_meson_list() {
    local file name
    shopt -s nullglob
    for file in "$ROOT"/tests/{unit/test_*.c,fuzz/fuzz_*.c,e2e/*.sh}; do
        name=$(basename "${file%.*}" | sed -E 's/^(test|fuzz)_//')
        [[ $name == lib ]] || expect_in "${file%/*}/meson.build" "'$name'"
    done
}

run_tests
