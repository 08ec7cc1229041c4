#!/bin/bash
# A known bug excuses only itself.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

NAN=pinned.all-equal-with-nan
NAN_BUG=lavapipe-all-equal-nan
OP_ALL_EQUAL=336

test_a_bug_is_named_once_and_counted_before_its_cases() {
    run "$WAVECTS" run $NAN vote.all-equal.f32.uniform.varying.floats-nan --out out
    expect_status 0
    expect_equal "$(field out $NAN '"\(.known) \(.bugs[].id) \(.sizes[].symptoms[])"')" \
        "true $NAN_BUG vote.all-equal nan-input same-input gave-true"
    expect_equal "$(grep -c "AllEqual" "$STDOUT")" 1
    expect_stdout "2 cases, such as $NAN"
    expect_equal "$(grep -A 1 "^1 bug" "$STDOUT" | xargs)" \
        "1 bug: none new, 1 known. The driver got 2 of 2 cases wrong (2 known, none new)."
}

test_a_driver_that_executes_nothing_is_not_excused() {
    use_driver swiftshader
    local vector=vote.all-equal.u32x2.branch.varying
    run "$WAVECTS" run $vector --out sound
    expect_equal "$STATUS $(field sound $vector '.bugs[].id')" "0 swiftshader-all-equal-vectors"
    misbehave FAULT=idle OPCODE=$OP_ALL_EQUAL
    run "$WAVECTS" run $vector --repeats 0 --out idle
    expect_status 1
    expect_stdout "symptom missing-invocation"
}

test_a_crash_says_where_and_why_and_is_not_a_wrong_result() {
    misbehave FAULT=crash STAGE=compile OPCODE=$OP_ALL_EQUAL \
        "SAY=a.c:12: f: Assertion \`bit_size == 32' failed."
    run "$WAVECTS" run $NAN --repeats 0 --out out
    expect_status 1
    expect_stdout "symptom crash compiling signal-11 said:assertion-bit-size-failed"
}

test_the_baseline_outranks_a_known_bug() {
    echo "$NAN,Pass" >baseline.txt
    run "$WAVECTS" run $NAN --baseline baseline.txt --repeats 0 --out out
    expect_status 1
    expect_stdout "not excused: the baseline expects otherwise"
    run "$WAVECTS" run $NAN --baseline baseline.txt --known "$ROOT/results/bugs/lavapipe.txt" --repeats 0 --out own
    expect_status 1
}

test_a_record_that_matches_no_case_is_named() {
    printf '%s\n' '# mine' 'bug: typo' 'title: t' 'component: c' 'found: lavapipe-22.3.6' "reproducer: $MUL" \
        'symptom: khr.mul' 'cases: khr.mull.* *keys-flow*' >bugs.txt
    run "$WAVECTS" run "$MUL" --known bugs.txt --out out
    expect_equal "$(grep 'matches no case' "$STDOUT")" 'bugs.txt:2: matches no case: khr.mull.*'
}

test_a_git_build_is_not_excused_but_hears_of_the_bug() {
    misbehave "DRIVER_INFO=Mesa 22.3.6 (git-1a2b3c4d5e) (LLVM 15.0.6)"
    run "$WAVECTS" run $NAN --repeats 0 --out out
    expect_status 1
    expect_equal "$(jq -r '.device.id // .resembles[].id' out/results.jsonl | xargs)" \
        "lavapipe-22.3.6-git $NAN_BUG"
    expect_stdout "like    the known bug $NAN_BUG"
    expect_stdout "not recorded for this version"
}

# The layer passes lavapipe off as a later version, which has a bug that this one lacks.
test_a_fixed_case_is_reported() {
    misbehave "DRIVER_INFO=Mesa 26.2.6"
    run "$WAVECTS" run pinned.shuffle-of-a-loop-counter --out out
    expect_status 0
    expect_stdout "lavapipe-loop-counter-shuffle, but now passes: pinned.shuffle-of-a-loop-counter"
}

test_one_command_records_the_cases_of_a_bug() {
    printf '%s\n' 'bug: sums' 'title: Products are sums' 'component: a layer' \
        'found: lavapipe-22.3.6' "reproducer: $MUL" 'symptom: khr.mul' "cases: $XOR" >bugs.txt
    multiply_wrongly
    run "$WAVECTS" run "$MUL" "$XOR" --known bugs.txt --out out
    expect_status 0
    expect_stdout "sums: Products are sums"
    run "$WAVECTS" bugs --known bugs.txt --update sets out
    expect_status 0
    expect_equal "$(tail -n 4 sets/lavapipe-22.3.6.txt | xargs)" "bug: sums tried: 8 at: 8 $MUL"

    "$WAVECTS" run "$XOR" --out alone
    run "$WAVECTS" bugs --known bugs.txt --update sets alone
    expect_stdout "the others keep their record"
    expect_in sets/lavapipe-22.3.6.txt "$MUL"
    run "$WAVECTS" bugs --known bugs.txt --update first alone
    expect_stdout "not recorded, since 1 of the cases"

    mkdir skipped
    jq -c 'if .status then .status = "skip" | .sizes = [{size, status}] else . end' \
        out/results.jsonl >skipped/results.jsonl
    run "$WAVECTS" bugs --known bugs.txt --update unsupported skipped
    expect_status 0
    expect_stdout "sums: the device supports none of its cases"

    run "$WAVECTS" bugs --update partial out
    expect_status 1
    expect_stdout "no bug explains $MUL: khr.mul"
    expect_not_in partial/lavapipe-22.3.6.txt "bug:"

    sed -i '1s/"seed":0/"seed":1/' out/results.jsonl
    run "$WAVECTS" bugs --update sets out
    expect_status 2
    expect_stderr "out/results.jsonl: cases are recorded at the standard depth and seed 0"
}

test_a_compiler_alone_is_not_asked_for_the_bugs_of_the_front_end() {
    "$WAVECTS" run "$MUL" --out ran
    local glslang owner
    glslang=glslang-$(jq -r '.glslang_version // empty' ran/results.jsonl)
    for owner in driver:lavapipe-22.3.6 front-end:"$glslang"; do
        printf '%s\n' "bug: ${owner%:*}" 'title: t' 'component: c' "found: ${owner#*:}" \
            "reproducer: $MUL" 'symptom: khr.mul' "cases: $MUL"
    done >bugs.txt
    run "$WAVECTS" bugs --known bugs.txt --update sets ran
    expect_stdout "front-end: its record names this driver, but no case showed it"

    jq -c 'if .device then .device += {selector: "nvk:ad102", compile_only: true} else . end' \
        ran/results.jsonl >compiled.jsonl
    run "$WAVECTS" bugs --known bugs.txt --update compiled compiled.jsonl
    expect_stdout "driver: its record names this driver, but no case showed it"
    expect_not_in "$STDOUT" front-end
    expect_not_in compiled/lavapipe-22.3.6.txt front-end
}

test_bugs_are_described_without_a_device() {
    use_driver none
    run "$WAVECTS" bugs nir-swizzle-of-constant
    expect_stdout "component   NIR's constant folding"
    expect_stdout "reproducer  pinned.swizzle-of-a-constant"
    run "$WAVECTS" bugs nothing
    expect_status 2
}

run_tests
