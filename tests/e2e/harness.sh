#!/bin/bash
# The checks of lib.sh must fail when they should, or no other script proves anything.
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

run_tests
