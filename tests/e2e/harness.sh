#!/bin/bash
# The checks of lib.sh and tests/run must fail when they should, or no other test proves anything.
. "$(dirname "$0")/lib.sh"

# Runs a script whose only test has the given body.
run_body() {
    printf '. %q\ntest_it() {\n%s\n}\nrun_tests\n' "$ROOT/tests/e2e/lib.sh" "$1" >inner.sh
    run bash inner.sh
}

test_checks_that_hold_pass() {
    run_body 'run echo hello; expect_status 0; expect_stdout ell; expect_equal a a'
    expect_status 0
    expect_equal "$(<"$STDOUT")" $'ok 1 - it\n1..1'
}

test_each_check_can_fail() {
    local body
    for body in 'run false; expect_status 0' 'run echo a; expect_stdout b' \
        'run echo a; expect_stderr a' 'expect_equal a b' 'echo a >f; expect_not_in f a' \
        'expect_not_in missing a' 'echo a >f; expect_match f "^b"' 'false'; do
        run_body "$body; true"
        expect_status 1
        expect_stdout "not ok 1 - it"
    done
}

test_a_sanitizer_report_from_any_process_fails_the_test() {
    run_body 'echo "==1==ERROR: AddressSanitizer" >../sanitizer.1'
    expect_status 1
    expect_stdout "# ==1==ERROR: AddressSanitizer"
}

test_a_skip_gives_its_reason() {
    run_body 'skip no GPU; false'
    expect_status 0
    expect_stdout "ok 1 - it # SKIP no GPU"
}

test_a_program_that_dies_after_its_last_test_counts_as_a_failure() {
    cat >log.json <<'EOF'
{"name": "sound", "result": "OK", "stdout": "1..2\nok 1 - a\nok 2 - b\n# ok - all"}
{"name": "wrong", "result": "FAIL", "stdout": "not ok 1 - c"}
{"name": "leaky", "result": "ERROR", "stdout": "ok 1 - d"}
{"name": "hung", "result": "TIMEOUT"}
EOF
    run jq -r -f "$ROOT/tests/tally.jq" log.json
    expect_equal "$(<"$STDOUT")" "$(printf '%s\n' "ok - sound: a" "ok - sound: b" \
        "not ok - wrong: c" "ok - leaky: d" "not ok - leaky: ERROR" "not ok - hung: TIMEOUT")"
}

test_includes_against_the_layers_are_named() {
    mkdir -p src/{base,shader,target,cli}
    printf "subdir('%s')\n" base shader target cli >src/meson.build
    printf '#include %s\n' '"target/a.h"' '<stdio.h>' >src/cli/sound.c
    run "$ROOT/tests/lint/includes.sh" src
    expect_status 0

    printf '#include %s\n' '"cli/a.h"' '"../cli/a.h"' '<volk.h>' '<glslang/a.h>' >src/base/a.c
    echo '#include "shader/a.h"' >src/target/a.c
    run "$ROOT/tests/lint/includes.sh" src
    expect_status 1
    expect_stdout "base/a.c:1: cli/a.h: base may not use cli"
    expect_stdout "target/a.c:1: shader/a.h: target may not use shader"
    expect_equal "$(wc -l <"$STDOUT")" 5
}

test_files_that_include_each_other_are_named() {
    mkdir -p src/base
    echo "subdir('base')" >src/meson.build
    printf '#include "base/%s.h"\n' a b >src/base/a.c
    echo '#include "base/c.h"' >src/base/b.h
    run "$ROOT/tests/lint/includes.sh" src
    expect_status 0

    echo '#include "base/a.h"' >src/base/c.c
    run "$ROOT/tests/lint/includes.sh" src
    expect_status 1
    expect_equal "$(LC_ALL=C sort "$STDOUT" | xargs)" "base/a base/b base/c these include each other:"
}

test_a_type_name_defined_twice_is_named() {
    mkdir -p src/{base,cli}
    printf '%s\n' 'typedef struct Step Step;' 'typedef struct {' '    int x;' '} Other;' >src/base/a.h
    printf '%s\n' 'struct Step {' '    int x;' '};' >src/base/a.c
    run "$ROOT/tests/lint/type_names.sh" src
    expect_status 0

    local definition
    for definition in $'typedef struct {\n    int y;\n} Step;' 'typedef enum { A, B } Step;' \
        'typedef unsigned Step; /* a note */' 'typedef int Step[4];' 'typedef bool Step(int x);' \
        'typedef bool (*Step)(int x);' $'union Step {\n    int y;\n};'; do
        echo "$definition" >src/cli/b.c
        run "$ROOT/tests/lint/type_names.sh" src
        expect_status 1
        expect_stdout "Step is also defined at base/a.c:1"
    done
}

test_each_type_name_in_src_means_one_thing() {
    "$ROOT/tests/lint/type_names.sh" "$ROOT/src"
}

run_tests
