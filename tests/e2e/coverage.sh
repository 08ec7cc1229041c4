#!/bin/bash
# docs/coverage.md is written from the tables, and must not fall behind them.
. "$(dirname "$0")/lib.sh"

# is_current PAGE
is_current() {
    [[ -f $SHARED/fresh.md ]] || "$BUILD/tools/coverage_page" >"$SHARED/fresh.md"
    diff -u "$1" "$SHARED/fresh.md" || fail "$1 is out of date: run tools/coverage"
}

test_the_page_is_current() {
    is_current "$ROOT/docs/coverage.md"
}

test_a_page_that_lacks_an_operation_is_refused() {
    grep -v '^| .swap-diagonal. ' "$ROOT/docs/coverage.md" >stale.md
    if (is_current stale.md) >said 2>&1; then
        fail "a stale page passed"
    fi
    expect_match said '^\+\| .swap-diagonal. '
    expect_in said "run tools/coverage"
}

run_tests
