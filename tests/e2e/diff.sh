#!/bin/bash
# `wavects diff`.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/made_up_results.bash"

# expect_diff STATUS [OPTION...]: compares the folders old and new.
expect_diff() {
    run "$WAVECTS" diff old new "${@:2}"
    expect_status "$1"
}

# expect_change OLD_STATUS NEW_STATUS EXIT_STATUS HEADING
expect_change() {
    result khr.a "$1" | save_run old
    result khr.a "$2" | save_run new
    expect_diff "$3"
    expect_stdout "$4: 1"
    expect_stdout "  khr.a: $1 -> $2"
}

test_only_a_case_that_starts_going_wrong_or_gets_worse_is_a_regression() {
    expect_change pass fail 1 broke
    expect_change warn flake 1 broke
    expect_change skip crash 1 broke
    expect_change fail pass 0 fixed
    expect_change fail skip 2 "changed otherwise"
    expect_change fail crash 1 "got worse"
    expect_change fail error 1 "got worse"
    expect_change crash fail 0 "changed otherwise"
    expect_change pass warn 0 "changed otherwise"
}

test_a_run_does_not_differ_from_itself() {
    mixed_results | save_run old
    cp -r old new
    expect_diff 0
    expect_stdout "0 broke, 0 fixed, 9 unchanged"
}

test_cases_appear_and_vanish() {
    result khr.gone pass | save_run old
    result khr.fresh pass | save_run new '.seed = 8'
    expect_diff 0
    expect_stdout "1 appeared, 1 vanished"
    expect_stdout "The seeds differ"
    result khr.fresh fail | save_run new
    expect_diff 1
    expect_stdout "appeared and went wrong: 1"
}

test_a_second_size_breaking_is_a_regression() {
    result khr.a fail '.sizes = [{size: 32, status: "pass"}, {size: 64, status: "fail"}]' | save_run old
    result khr.a fail '.sizes = [{size: 32, status: "fail"}, {size: 64, status: "fail"}]' | save_run new
    expect_diff 1
    expect_stdout "at size 32 pass -> fail"
}

test_a_second_fault_in_a_failing_case_is_a_regression() {
    local sizes='.sizes = [{size: 32, status: "fail", symptoms: ["khr.add"]}, {size: 64, status: "fail", symptoms: '
    result a fail "$sizes"'["khr.add"]}]' | save_run before
    result a fail "$sizes"'["khr.add gave-zero"]}]' | save_run chance
    result a fail "$sizes"'["duplicate-ids"]}]' | save_run after
    run "$WAVECTS" diff before chance
    expect_status 0
    run "$WAVECTS" diff before after
    expect_status 1
    expect_stdout "got worse: 1"
}

test_growth_fails_only_past_the_users_threshold() {
    {
        result codegen.cost.khr-add.reduce.i32 pass "$(cost 32 20 4) | $(cost 64 40 4)"
        result codegen.cost.khr-min.reduce.i32 pass "$(cost 64 40 8)"
    } | save_run old
    {
        result codegen.cost.khr-add.reduce.i32 pass "$(cost 32 20 4) | $(cost 64 44 4)"
        result codegen.cost.khr-min.reduce.i32 pass "$(cost 64 30 8)"
    } | save_run new
    expect_diff 0
    expect_stdout "khr-add.reduce.i32 at size 64: 40 -> 44 instructions (+10.0%)"
    expect_stdout "code shrank: 1"
    expect_stdout "3 shaders: 100 -> 94 instructions (-6.0%)"
    expect_diff 0 --max-growth 10
    expect_diff 1 --max-growth 9.5%
    expect_stdout "<- past the limit"
    expect_diff 2 --max-growth -1
    result codegen.cost.khr-min.reduce.i32 pass "$(cost 64 30 12)" | save_run new
    expect_diff 1 --max-growth 10
    expect_stdout "8 -> 12 VGPRs (+50.0%)"
}

test_an_unfinished_run_cannot_pass() {
    { result khr.a pass && result khr.b pass; } | save_run old
    result khr.a pass | save_run new '.case_count = 2'
    expect_diff 2
    expect_stdout "unfinished: 1 of 2"
    expect_stdout "1 not run"
    expect_not_in "$STDOUT" vanished
}

test_shards_that_both_sides_lack_are_still_missing() {
    result khr.a pass | save_run old '.shard = 1 | .shard_count = 2'
    cp -r old new
    expect_diff 2
}

test_a_new_device_is_judged_on_its_own() {
    result khr.a pass | save_run old/a
    cp -r old new
    result khr.a fail | save_run new/b '.device += {id: "b-1", name: "B", selector: "1"}'
    expect_diff 1
    expect_stdout "b-1 has no old run"
}

test_the_users_lists_excuse_a_change_but_a_known_bug_does_not() {
    result khr.a pass | save_run old
    result khr.a fail '.expected = true' | save_run new
    expect_diff 0
    result khr.a fail '.known = true | .symptoms = ["nan"]' | save_run new
    expect_diff 1
    cp new/results.jsonl old
    result khr.a fail '.symptoms = ["nan", "lane-ids"]' | save_run new
    expect_diff 1
    expect_stdout "got worse: 1"
}

test_devices_are_paired_across_driver_versions() {
    result khr.a pass | save_run old/a '.device += {id: "a-1", name: "A"}'
    result khr.a fail | save_run old/b '.device += {id: "b-1", name: "B 1", selector: "1"}'
    result khr.a fail | save_run new/1 '.device += {id: "b-2", name: "B 2", selector: "1"}'
    result khr.a pass | save_run new/2 '.device += {id: "a-2", name: "A", selector: "2"}'
    expect_diff 0
    expect_equal "$(grep -c '0 fixed, 1 unchanged' "$STDOUT")" 2
    rm -r new/2
    expect_diff 2
    expect_stdout "a-1 has no new run"
}

test_long_lists_are_cut_unless_all_is_asked_for() {
    result x pass | jq -c 'range(50) as $i | .case = "khr.op\($i)"' | save_run old
    result x fail | jq -c 'range(50) as $i | .case = "khr.op\($i)"' | save_run new
    expect_diff 1
    expect_stdout "    and 45 more; --all"
    expect_diff 1 --all
    expect_stdout "khr.op49: pass -> fail"
    result x fail | jq -c 'range(25) as $i | .case = "khr.op\($i)" | .rule = "rule \($i)"' | save_run new
    expect_diff 1
    expect_stdout "and 5 more bugs; --all"
    expect_stdout "and 5 more; --all"
}

test_changes_are_grouped_by_bug() {
    results_with_bugs | save_run old
    results_with_bugs | jq -c 'if .case | test("add.reduce.u32") then . else {case, status: "pass", lanes, via} end' |
        save_run new
    expect_diff 0
    expect_equal "$(sed -n '/^fixed/,/^$/s/: [a-z]* .*-> pass$//; /^fixed/,/^$/p' "$STDOUT")" "\
fixed: 5
  sums are exact (its only case)
    context.add-inclusive.u32x2.from-negate
  Like a known bug: Title of aco-vote-leaves-loop (aco-vote-leaves-loop; its only case)
    khr.max.reduce.i32.uniform.varying
  Title of aco-find-lsb (aco-find-lsb; 2 of its 3 cases)
    khr.add.reduce.f32.uniform.varying
    khr.add.reduce.i32.uniform.varying
  Title of mine (mine; all its 2 cases)
    khr.add.reduce.f32.uniform.varying
    khr.min.reduce.i32.uniform.varying"
    run "$WAVECTS" diff new old
    expect_status 1
    expect_stdout "Title of mine (mine; all its 2 cases)"
}

test_a_driver_cannot_steer_the_terminal() {
    result khr.a pass | save_run old
    save_hostile_run new
    expect_diff 1
    expect_stdout '\x1b[2J'
    expect_not_in "$STDOUT" $'\e'
}

run_tests
