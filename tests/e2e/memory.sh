#!/bin/bash
# Large inputs fit in bounded memory. The sanitizers reserve too much address space for such a limit.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/made_up_results.bash"

# run_within MEGABYTES ARGUMENT...
run_within() {
    run prlimit --as=$(($1 << 20)) "$WAVECTS" "${@:2}"
}

test_a_report_of_30000_distinct_failures() {
    # shellcheck disable=SC2016 # jq's variable
    result x fail 'range(30000) as $n | .case += "\($n)" | .rule += " \($n)"' | save_run many
    run_within 600 report many --out page.html
    expect_status 0
    expect_in page.html 'sums are exact 29999'
    run_within 50 report many --out page.html
    ((STATUS != 0)) || fail "the limit has no effect"
}

test_9999_skip_expressions() {
    seq -f '^khr\.(add|mul)\..*\.u%g\.[a-z]+$' 9999 >skips.txt
    run_within 300 run "$ROOT/tests/shaders/kernels/double.spvasm" --device oracle --skips skips.txt --out out
    expect_status 0
}

run_tests
