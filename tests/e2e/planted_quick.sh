#!/bin/bash
# The quick part of the catalogue of planted faults.
. "$(dirname "$0")/lib.sh"

test_the_standard_depth_catches_every_quick_fault() {
    use_driver lavapipe radv
    run "$BUILD/tests/planted/planted" --quick
    expect_status 0
    expect_match "$STDOUT" '^caught ([0-9]{2,}) of \1 planted faults'
}

run_tests
