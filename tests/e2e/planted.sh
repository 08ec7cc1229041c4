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

# write_shader BODY [FUNCTION]: own.comp, whose main turns u and w into `o`.
write_shader() {
    cat >own.comp <<EOF
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer B { uint v[]; };
${2:-}
void main() {
    uint lane = gl_SubgroupInvocationID, u = v[lane], w = v[lane + 8], o = 0;
    $1
    v[lane + 16] = o;
}
EOF
}

# plant_in_shader TRIGGER EFFECT: one fault without `near`, against own.comp.
plant_in_shader() {
    printf 'kind:\n  fault:\n    inlined: %s\n    where: "%s"\n    becomes: "%s"\n' \
        "${INLINED:-true}" "op=SubgroupBitwiseXor $1" "$2" >faults.yaml
    run "$PLANTED" --catalogue faults.yaml --device 0 --only own.comp
}

# expect_fires TRIGGER [EFFECT]
expect_fires() {
    plant_in_shader "$1" "${2:-(+ r 1)}"
    expect_match "$STDOUT" "^caught +kind/fault on 0: shader.own"
}

expect_silent() {
    plant_in_shader "$1" "(+ r 1)"
    expect_stdout "it altered 0 pipelines"
}

# expect_no_change TRIGGER EFFECT
expect_no_change() {
    plant_in_shader "$1" "$2"
    expect_stdout "SURVIVED  kind/fault on 0: it altered 1 pipelines"
}

test_a_path_finds_a_producer_through_variables_calls_and_structs() {
    write_shader 'uint t = 3 * u; S s = S(w, int(t)); o = f(s);' \
        'struct S { uint m; int n; }; uint f(S s) { return subgroupXor(s.n); }'
    expect_fires "x.op=IMul x.a=3 x.x.memory=buffer x.result=u32 x.from=IMul/literal/buffer/"
    expect_silent x.op=IAdd
    expect_silent x.a.x.op!=none
    INLINED=false expect_silent x.op=IMul
    expect_no_change x.op=IMul "(op (* x.x x.a))"
    expect_no_change x.op=IMul "(op (like x x.x 3))"
    expect_fires x.op=IMul "(op (like x x.x 4))"
}

test_only_a_value_that_a_loop_changes_is_carried() {
    write_shader 'for (uint i = 0; i < 2; i++) for (uint j = 0; j < 2; j++) if (w > j) o++;
        for (uint i = 0; i < 3; i++) { o += subgroupXor(u) + subgroupXor(int(w)); w *= 3; }'
    expect_silent "type=u32 x.from=carried/"
    expect_fires "type=u32 x.memory=buffer"
    expect_fires "type=i32 x.from=carried/ x.x.op=Load x.a.op=IMul"
}

test_an_effect_changes_only_the_chosen_use() {
    write_shader 'uint t = subgroupXor(u); o = (u | t) + (t << 31);'
    expect_fires "user.op=BitwiseOr side=a other.is=x user.beside=yes feeds=buffer/" "(^ r -1)"
    expect_no_change user.op=ShiftLeftLogical "(+ r 2)"
    expect_silent "user.op=ShiftLeftLogical other.is=x"
    expect_silent "user.op=BitwiseOr side=x"
}

test_a_fusion_replaces_the_user() {
    write_shader 'o = w / (subgroupXor(u & 6) | 1);'
    expect_no_change user.op=BitwiseOr "(fused (| other r))"
    expect_no_change user.op=BitwiseOr "(fused (used (^ r 1)))"
    expect_fires user.op=BitwiseOr "(fused (used (^ r 2)))"
}

test_a_use_is_known_by_what_it_feeds() {
    write_shader 'uint t = subgroupXor(u); o = v[t & 7]; for (uint i = 0; i < (t & 3); i++) o++;'
    expect_fires feeds=address/ "(^ r 1)"
    expect_fires feeds=exit/ "(^ r 1)"
    expect_silent "feeds=*branch*|*select*"
}

test_the_parts_of_a_loop_are_told_apart() {
    write_shader 'for (uint i = 0; o += subgroupXor(u), i < 2; o += subgroupXor(w >> i), i++)
        o += subgroupXor(u * w);'
    expect_fires "loop-part=header x.op=Load"
    expect_fires "loop-part=body x.op=IMul"
    expect_fires "loop-part=continue x.op=ShiftRightLogical"
    expect_silent loop-part=none
}

test_what_surrounds_an_instruction_is_a_fact() {
    write_shader 'barrier(); o = subgroupInclusiveXor(u); o += subgroupXor(u); if (lane < 5) o += f(w) + f(o);' \
        'uint f(uint p) { return subgroupXor(p); }'
    expect_fires "follows=ControlBarrier/ twin.mode=inclusive" twin
    expect_fires "guard.op=ULessThan guard.x=lane"
    expect_silent "guard.op!=none follows=?*"
    INLINED=false expect_fires "copies=2"
    INLINED=false expect_silent "copies=2 callee=no"
}

test_inlining_leaves_a_generated_case_right() {
    printf '%s\n' 'kind:' '  fault:' '    inlined: true' '    where: op=SubgroupIAdd' '    becomes: r' >faults.yaml
    run "$PLANTED" --catalogue faults.yaml --device 0 --only $SUM --out out
    expect_status 0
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
    expect_refused "op=Load x.user.op=Load" x "there is no path 'x.user'"
    expect_refused "op=Load x.side=a" x "'side' takes no path"
    expect_refused op=Load "(like lane x)" "there is no path 'lane'"
    expect_refused op=Load "(fused x)" "'fused' needs a trigger that asks about the user"
    expect_refused op=Load "(if x r)" "'if' can't take 2 arguments"
    expect_refused op=Load "(+ x lanes)" "there is no word 'lanes'"
    expect_refused op=Load "(as Nothing)" "there is no opcode 'nothing'"
    expect_refused op=Load "(+ x (op x)" "a word or a ) is missing"
}

run_tests
