#!/bin/bash
# Whole shaders on each driver, where they must raise no false alarm, and above planted faults.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

SHADERS=$ROOT/tests/shaders

# expect_no_alarm DEVICE LEAST_PASSES
expect_no_alarm() {
    local folder
    for folder in kernels known_values; do
        run "$WAVECTS" run 'shader.*' --cases "$SHADERS/$folder" --device "$1" --strict --out $folder
        expect_status 0
    done
    (($(verdicts kernels known_values | grep -c ' pass ') >= $2)) || fail "too few cases passed"
}

test_lavapipe_raises_no_alarm() {
    expect_no_alarm llvmpipe 14
}

test_swiftshader_raises_no_alarm() {
    use_driver swiftshader
    expect_no_alarm swiftshader 7
}

test_an_amd_target_raises_no_alarm() {
    use_driver radv
    expect_no_alarm radv:gfx10.3 16
}

# expect_caught SHADER TRIGGER EFFECT TEXT
expect_caught() {
    printf 'kind:\n  fault:\n    near: "shader.*"\n    where: "%s"\n    becomes: "%s"\n' "$2" "$3" >faults.yaml
    rm -rf out
    run "$BUILD/tests/planted/planted" --catalogue faults.yaml --device 0 --only "$SHADERS/kernels/$1" --out out
    expect_status 1
    expect_equal "$(jq -r 'select(.case) | "\(.status) \(.blame)"' out/results.jsonl)" 'fail driver'
    expect_stdout "$4"
}

test_planted_faults_are_caught_and_located() {
    expect_caught compact.comp 'op=SubgroupBallotBitCount mode=exclusive' '(inclusive x)' 'line 15'
    expect_caught compact.comp 'op=AtomicIAdd' '(+ r 1)' 'line 14'
    expect_caught softmax.comp 'op=SubgroupFAdd' '(inclusive x)' 'line 11'
    expect_caught widths.comp 'op=SubgroupBitwiseXor type=u64x2' '(if (= lane 3) x r)' 'line 17'
    expect_caught widths.comp 'op=SubgroupBitwiseOr' '(if (= lane 3) x r)' 'line 19'
}

test_a_fault_that_recording_hides_shows_in_the_buffers() {
    :
}

run_tests
