#!/bin/bash
# The context and kernel families on a driver.
. "$(dirname "$0")/lib.sh"

IADD=349 IMUL=351

names_with() {
    jq -r --arg status "$2" 'select(.status == $status) | .case' "$1/results.jsonl" | sort | xargs
}

test_a_sound_driver_passes_and_skips_only_what_it_lacks() {
    use_driver swiftshader
    run "$WAVECTS" run 'context.shuffle-xor.u32.lane-*' 'kernel.*.[uf]32' --validate --out out
    expect_status 0
    expect_equal "$(names_with out warn)" ""
    expect_equal "$(jq -r 'select(.status == "skip") | .message' out/results.jsonl | sort -u | xargs -d '\n')" \
        "needs a larger subgroup needs shaderInt8"
    expect_equal "$(jq -s 'map(select(.status == "pass" and .lanes > 0)) | length > 80' out/results.jsonl)" true
}

test_a_fault_fails_only_its_own_cases_of_a_batch() {
    use_driver swiftshader
    misbehave FAULT=wrong OPCODE=$IADD REPLACEMENT=$IMUL
    run "$WAVECTS" run context.max-reduce.u32.{from-negation,from-reduction,into-branch,into-scan} \
        --repeats 0 --out out
    expect_status 1
    expect_equal "$(names_with out fail)" \
        "context.max-reduce.u32.from-reduction context.max-reduce.u32.into-scan"
    expect_stdout "the subgroup operation at line"
}

test_a_kernel_shrinks_to_the_operation_that_is_wrong() {
    use_driver swiftshader
    misbehave FAULT=wrong OPCODE=$IADD REPLACEMENT=$IMUL
    run "$WAVECTS" repro kernel.workgroup-scan.u32 --out bug
    expect_status 0
    expect_equal "$(grep -c 'subgroup.*Add(' bug/shader.comp)" 1
    expect_not_in bug/shader.comp "barrier"
    (($(wc -l <bug/shader.comp) < 14)) || fail "it is still long: $(<bug/shader.comp)"
    run "$WAVECTS" run --cases bug 'pinned.kernel.*' --out again
    expect_status 1
    behave
    run "$WAVECTS" run --cases bug 'pinned.kernel.*' --out sound
    expect_status 0
}

test_a_name_that_is_not_listed_runs_or_is_explained() {
    run "$WAVECTS" show context.or-inclusive.u64.from-not
    expect_stdout "x = ~x;"
    run "$WAVECTS" run context.shuffle.f32.from-not
    expect_status 2
    expect_stderr "shuffle of f32 has no context 'from-not'"
    run "$WAVECTS" run 'context.shuffle.u32.at-loop' --depth exhaustive
    expect_status 2
}

test_types_make_a_case_of_each() {
    mkdir mine
    printf 'cases: [{shader: %s, types: [i32, f32], fill: patterns}]\n' \
        "$ROOT/shaders/kernels/butterfly.comp" >mine/typed.yaml
    run "$WAVECTS" run 'shader.*' --cases mine --out out
    expect_equal "$(names_with out pass)" "shader.butterfly.f32 shader.butterfly.i32"
    sed -i s/f32/f32x2/ mine/typed.yaml
    run "$WAVECTS" list --cases mine
    expect_status 2
    expect_stderr "typed.yaml:1: \`types\` are scalar types"
}

run_tests
