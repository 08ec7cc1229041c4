#!/bin/bash
# Half of the amd family on each of RADV's compilers, and a sample of reductions on every target.
. "$(dirname "$0")/lib.sh"

expect_only_known_faults() {
    use_driver radv
    run "$WAVECTS" run --device "$1" 'amd.*' --shard "$2" --repeats 0 --out out
    expect_status 0
    expect_equal "$(jq -s 'map(select(.status == "pass")) | length > 1500' out/results.jsonl)" true
}

test_aco_has_only_its_known_faults() {
    expect_only_known_faults radv:gfx9 1/2
}

test_llvm_has_only_its_known_faults() {
    expect_only_known_faults radv-llvm:gfx9 2/2
}

test_every_target_is_listed_and_runs() {
    use_driver lavapipe radv
    run "$WAVECTS" devices
    expect_equal "$(grep -cE '^ +radv(-llvm)?:gfx' "$STDOUT")" 12
    run "$WAVECTS" run --device all --out out khr.{add,min}.exclusive.{i32,f32}.branch.varying
    expect_status 0
    expect_equal "$(jq -s 'map(select(.status == "pass")) | length' out/radv-*/results.jsonl)" 48
}

run_tests
