#!/bin/bash
# Faults planted beneath real runs, and the program that plants and counts them.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

PLANTED=$BUILD/tests/planted/planted
SUM=khr.add.inclusive.u32.branch.varying

# plant CASE TRIGGER EFFECT [OPTION...]: one fault, against one case.
plant() {
    printf 'kind:\n  fault:\n    near: "%s"\n    where: "%s"\n    becomes: "%s"\n' "$1" "$2" "$3" >faults.yaml
    run "$PLANTED" --catalogue faults.yaml --device 0 --only "$1" "${@:4}"
}

# expect_lane_5_blamed CASE TRIGGER WRONG_RESULT
expect_lane_5_blamed() {
    plant "$1" "$2" "(if (= lane 5) $3 r)" --out out
    expect_status 1
    expect_equal "$(field out "$1" '"\(.status) \(.blame)"')" "fail driver"
    expect_equal "$(field out "$1" '[.evidence.rows[] | select(.wrong).lane] | tostring')" "[5]"
    expect_match "$STDOUT" '^ +5 +yes .*<- wrong'
}

test_an_altered_scan_fails_in_the_right_lane() {
    expect_lane_5_blamed $SUM op=SubgroupIAdd "(exclusive x)"
}

test_an_altered_vote_fails_in_the_right_lane() {
    expect_lane_5_blamed vote.all.branch.varying op=SubgroupAll "(as SubgroupAny)"
}

test_an_altered_ballot_fails_in_the_right_lane() {
    expect_lane_5_blamed ballot.ballot.branch.varying "op=SubgroupBallot x!=literal" "(op 1)"
}

test_an_altered_shuffle_fails_in_the_right_lane() {
    expect_lane_5_blamed shuffle.xor.const1.u32.branch.varying op=SubgroupShuffleXor x
}

test_an_altered_quad_swap_fails_in_the_right_lane() {
    expect_lane_5_blamed quad.swap-diagonal.u32.uniform.varying op=SubgroupQuadSwap "(op x 0)"
}

test_an_altered_rotation_fails_in_the_right_lane() {
    expect_lane_5_blamed rotate.plain.dynamic.u32.uniform.varying op=SubgroupRotateKHR x
}

test_an_altered_partition_fails_in_the_right_lane() {
    expect_lane_5_blamed partition.add.reduce.u32.branch.varying op=SubgroupIAdd "(reduce x)"
}

test_an_altered_builtin_fails_in_the_right_lane() {
    expect_lane_5_blamed builtin.lt-mask.uniform "op=Load memory=lt-mask" "(>> r 1)"
}

# expect_harmless CASE TRIGGER EFFECT. If the planting itself broke shaders, catches would be empty.
expect_harmless() {
    plant "$@" --out "$(mktemp -d -p .)"
    expect_status 0
}

test_effects_that_mean_no_change_pass() {
    expect_harmless $SUM op=SubgroupIAdd "(+ (exclusive (u64 x)) (shuffle x lane))"
    expect_harmless khr.max.reduce.i16x3.branch.varying op=SubgroupSMax \
        "(fold identity (if (bit mask i) (combine acc (shuffle x i)) acc))"
    expect_harmless khr.add.reduce.u32.branch.one op=SubgroupIAdd \
        "(if (& (= size 8) (= (= rank 0) (= lane first)) (= (>> mask last) 1)) count 0)"
    expect_harmless khr.add.reduce.u32.branch.varying op=SubgroupIAdd "(reused (op (hoisted x)))"
}

test_a_catch_names_its_case() {
    plant $SUM op=SubgroupIAdd "(if (= mask 0xb5) x r)"
    expect_status 0
    expect_match "$STDOUT" "^caught +kind/fault on 0: $SUM, size 8, [1-9]"
    expect_stdout "caught 1 of 1 planted faults"
}

test_a_fault_that_no_case_shows_survives() {
    plant $SUM op=SubgroupIAdd "(op x)"
    expect_status 1
    expect_stdout "SURVIVED  kind/fault on 0: it altered 1 pipelines"
    expect_stdout "caught 0 of 1 planted faults: 1 survived"
}

test_a_fault_that_a_known_bug_excuses_is_not_caught() {
    printf '%s\n' 'bug: sums' 'title: t' 'component: c' 'found: lavapipe-22.3.6' 'reproducer: r' \
        'symptom: khr.add' >known.txt
    plant $SUM op=SubgroupIAdd x --known known.txt
    expect_status 1
    expect_stdout "SWALLOWED kind/fault"
    expect_stdout "1 swallowed by known bugs"
}

test_duplicate_lane_ids_are_not_taken_for_the_nan_bug() {
    local nan=vote.all-equal.f32.uniform.varying.floats-nan
    plant $nan "op=Load memory=lane" "(& r 6)" --out out
    expect_status 1
    expect_equal "$(field out $nan '[.known, .symptoms] | tostring')" '[null,["duplicate-ids"]]'
}

test_a_case_that_fails_without_the_fault_catches_nothing() {
    multiply_wrongly
    plant "$MUL" op=SubgroupIMul "(+ r 1)"
    expect_status 1
    expect_stdout SURVIVED
}

test_a_crash_catches_nothing() {
    misbehave FAULT=crash "OPCODE=$OP_IADD"
    plant $SUM op=SubgroupIAdd x
    expect_status 1
    expect_stdout SURVIVED
}

test_a_warning_catches_nothing() {
    plant khr.add.reduce.f64.branch.varying op=SubgroupFAdd "(if (& (> r 1) (< r 2)) (& r -2) r)" --out out
    expect_equal "$(field out khr.add.reduce.f64.branch.varying .status)" warn
    run "$PLANTED" --catalogue faults.yaml --device 0 --only khr.add.reduce.f64.branch.varying
    expect_stdout SURVIVED
}

test_a_fault_that_the_device_cannot_run_is_not_tried() {
    use_driver swiftshader
    plant khr.add.reduce.u64.branch.varying op=SubgroupIAdd x
    expect_status 2
    expect_stdout "0 survived, 1 not tried"
    use_driver none
    plant $SUM op=SubgroupIAdd x
    expect_status 2
    expect_stdout "0 survived, 1 not tried"
}

test_a_module_that_does_not_validate_is_reported() {
    plant khr.add.reduce.u32.branch.narrow op=SubgroupIAdd "(as Load)"
    expect_status 2
    expect_match "$STDOUT" "^BROKEN .*spirv-val"
}

# expect_refused TRIGGER EFFECT MESSAGE
expect_refused() {
    plant $SUM "$1" "$2"
    expect_status 2
    expect_stderr "faults.yaml:2: fault: $3"
}

test_a_bad_fault_is_refused() {
    expect_refused "op=Load colour=red" x "there is no fact called 'colour'"
    expect_refused "op=Load mode" x "'mode' is neither"
    expect_refused "mode=reduce" x "a trigger starts with op="
    expect_refused op=Load "(if x r)" "'if' can't take 2 arguments"
    expect_refused op=Load "(+ x lanes)" "there is no word 'lanes'"
    expect_refused op=Load "(as Nothing)" "there is no opcode 'nothing'"
    expect_refused op=Load "(+ x (op x)" "a word or a ) is missing"
}

run_tests
