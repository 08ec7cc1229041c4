#!/bin/bash
# Files of version 0.1.0 open whole. Never regenerate them: they stand for files that users have kept.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

KEPT=$ROOT/tests/data/0.1.0

test_every_result_reaches_the_report() {
    local names files
    for names in lavapipe fuzz exhaustive 'radv-[12]'; do
        mapfile -t files < <(compgen -G "$KEPT/$names.jsonl")
        "$WAVECTS" report "${files[@]}" --out r.csv
        expect_equal "$(/usr/bin/python3 -c '
import csv
for row in csv.DictReader(open("r.csv")):
    print(*map(row.get, "case status via known lanes wrong_lanes run".split()))' | sort)" \
            "$(jq -r 'select(.case) | [.case, .status, .via, .known // false, .lanes, .wrong_lanes // 0,
                "whole"] | join(" ")' "${files[@]}" | sort)"
    done
}

test_evidence_costs_and_commands_are_kept() {
    "$WAVECTS" report "$KEPT/lavapipe.jsonl" --out r.md
    expect_in r.md "The driver got 3 of 5 cases wrong."
    expect_in r.md "khr; max; reduce; f16"
    expect_match r.md "yes +-?nan .*wrong"
    expect_in r.md "run shuffle.up.const2.f64.uniform.varying --device lavapipe-22.3.6 --seed 3"
    "$WAVECTS" report "$KEPT"/radv-[12].jsonl --out r.html
    expect_in r.html "\"size\":64,\"instructions\":$(jq 'select(.case // "" | test("cost"))
        | .sizes[1].cost.instructions' "$KEPT"/radv-[12].jsonl),"
    run "$WAVECTS" diff "$KEPT/lavapipe.jsonl" "$KEPT/lavapipe.jsonl"
    expect_status 0
}

# The run was made on a driver with this planted fault.
test_repro_finds_the_trial_of_an_exhaustive_run() {
    misbehave FAULT=one-mask "OPCODE=$OP_IADD" MASK=0xb6 LANE=5
    run "$WAVECTS" repro khr.add.inclusive.u32.branch.varying --from "$KEPT/exhaustive.jsonl" \
        --device llvmpipe --time 1 --out bug
    expect_status 0
    expect_match bug/README.md '5 +yes .*<- wrong'
}

test_a_baseline_expects_each_of_its_failures() {
    multiply_wrongly
    run "$WAVECTS" run "$MUL" --baseline "$KEPT/baseline.txt" --out wrong
    expect_status 0
    expect_equal "$(field wrong "$MUL" .expected)" true
    misbehave FAULT=crash "OPCODE=$OP_XOR"
    run "$WAVECTS" run "$XOR" --baseline "$KEPT/baseline.txt" --out crashed
    expect_status 0
    expect_equal "$(field crashed "$XOR" .expected)" true
}

test_a_known_list_excuses_what_it_did() {
    multiply_wrongly
    run "$WAVECTS" run khr.mul.{reduce,inclusive,exclusive}.u32.uniform.varying \
        --known "$KEPT/known.txt" --repeats 0 --out out
    expect_status 1
    expect_stdout "Products are sums. So are exclusive ors."
    expect_equal "$(jq -r 'select(.known) | .case' out/results.jsonl | sort | xargs)" \
        "khr.mul.inclusive.u32.uniform.varying $MUL"
    behave
    run "$WAVECTS" run "$MUL" --known "$KEPT/known-radv.txt" --out sound
    expect_status 0
}

test_the_case_files_of_repro_still_run() {
    use_driver swiftshader
    run "$WAVECTS" run 'pinned.*-shrunk' --cases "$KEPT/cases" --out sound
    expect_status 0
    expect_equal "$(verdicts sound | cut -d ' ' -f 2 | xargs)" "skip pass pass"
    multiply_wrongly
    run "$WAVECTS" run 'pinned.khr.mul.*-shrunk' --cases "$KEPT/cases" --repeats 0 --out wrong
    expect_status 1
    run "$WAVECTS" list 'pinned.*-shrunk' --cases "$KEPT/cases"
    expect_stdout pinned.khr.max.reduce.f16.uniform.varying.floats-nan-shrunk
}

run_tests
