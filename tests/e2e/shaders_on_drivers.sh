#!/bin/bash
# Whole shaders on each driver, where they must raise no false alarm, and above planted faults.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

SHADERS=$ROOT/tests/shaders

# expect_no_alarm DEVICE LEAST_PASSES [PATTERN...]
expect_no_alarm() {
    local folder
    for folder in kernels known_values; do
        run "$WAVECTS" run 'shader.*' '!shader.open.*' "${@:3}" --cases "$SHADERS/$folder" --device "$1" --strict --out $folder
        expect_status 0
    done
    (($(verdicts kernels known_values | grep -c ' pass ') >= $2)) || fail "too few cases passed"
}

test_lavapipe_raises_no_alarm() {
    expect_no_alarm llvmpipe 14 '!shader.inline'
    # Its workgroup is 5 wide, which shows the bug lavapipe-ids-in-two-dimensions.
    run "$WAVECTS" run shader.inline --cases "$SHADERS/kernels" --out inline
    expect_equal "$(field inline shader.inline '.symptoms[]')" shader.ids
}

test_swiftshader_raises_no_alarm() {
    use_driver swiftshader
    expect_no_alarm swiftshader 7
}

test_an_amd_target_raises_no_alarm() {
    use_driver radv
    expect_no_alarm radv:gfx10.3 16
}

test_what_is_not_promised_is_never_a_failure() {
    use_driver radv
    run "$WAVECTS" run 'shader.open.*' --cases "$SHADERS/known_values" --device radv:gfx10.3 --strict --out out
    expect_status 0
    expect_equal "$(verdicts out | grep -cE ' (pass|warn) ')" 4
}

# expect_caught SHADER TRIGGER EFFECT TEXT
expect_caught() {
    printf 'kind:\n  fault:\n    near: "shader.*"\n    where: "%s"\n    becomes: "%s"\n' "$2" "$3" >faults.yaml
    rm -rf out
    run "$BUILD/tests/planted/planted" --catalogue faults.yaml --device 0 --cases "$SHADERS/kernels" --only "shader.$1" --out out
    expect_status 1
    expect_equal "$(jq -r 'select(.case) | "\(.status) \(.blame)"' out/results.jsonl)" 'fail driver'
    expect_stdout "$4"
}

test_planted_faults_are_caught_and_located() {
    expect_caught compact 'op=SubgroupBallotBitCount mode=exclusive' '(inclusive x)' 'line 15'
    expect_caught compact 'op=AtomicIAdd' '(+ r 1)' 'line 14'
    expect_caught softmax 'op=SubgroupFAdd' '(inclusive x)' 'line 11'
    expect_caught widths 'op=SubgroupBitwiseXor type=u64x2' '(if (= lane 3) x r)' 'line 18'
    expect_caught widths 'op=SubgroupBitwiseOr' '(if (= lane 3) x r)' 'line 20'
}

# expect_same_opinions DEVICE COUNT PATTERN...
expect_same_opinions() {
    run "$BUILD/tests/second_opinion/second-opinion" --device "$1" --count "${@:2}"
    expect_status 0
}

test_the_two_oracles_agree_on_sound_results() {
    use_driver lavapipe radv
    expect_same_opinions llvmpipe 40 '*.[uf]32.*' '!*.shape-*'
    expect_same_opinions radv:gfx10.3 20 '!amd.swizzle*' '!amd.write*' '!pinned.*'
}

test_the_two_oracles_agree_on_wrong_results() {
    expect_same_opinions llvmpipe 3 pinned.{all-equal-with-nan,half-minimum-with-nan,ids-in-two-dimensions}
    expect_stdout 'judge fail, oracle fail: 3'
}

test_a_run_that_neither_oracle_could_judge_is_no_agreement() {
    misbehave FAULT=out-of-memory "OPCODE=$OP_IMUL"
    run "$BUILD/tests/second_opinion/second-opinion" "$MUL" "$XOR"
    expect_status 1
    expect_stdout "$MUL at size 8: the judge says error"
    expect_stdout '1 agree, 1 disagree'
}

run_tests
