#!/bin/bash
# wavects fuzz, on SwiftShader since it compiles quickly.
. "$(dirname "$0")/lib.sh"

IADD=349 IMUL=351

names() {
    jq -r "select(.case and (${2:-true})) | .case" "$1/results.jsonl"
}

test_a_seed_runs_the_same_programs_and_each_repeats_by_name() {
    use_driver swiftshader
    run "$WAVECTS" fuzz --count 10 --seed 5 --jobs 1 --out one
    expect_status 0
    expect_stdout "10 programs"
    "$WAVECTS" fuzz --count 10 --seed 5 --jobs 2 --out two
    expect_equal "$(names one)" "$(names two)"
    "$WAVECTS" run "$(names one | tail -n 1)" --seed 99 --out again
    expect_equal "$(tail -n 1 again/results.jsonl | jq .lanes)" \
        "$(tail -n 1 one/results.jsonl | jq .lanes)"
}

test_a_timed_campaign_leaves_a_finished_run() {
    use_driver swiftshader
    run "$WAVECTS" fuzz --time 1 --out timed
    expect_status 0
    expect_equal "$(head -n 1 timed/results.jsonl | jq .case_count)" "$(names timed | wc -l)"
    "$WAVECTS" report timed --out page.md
    expect_in page.md "fuzz --seed 0 --count"
    run "$WAVECTS" fuzz --time 1 --out timed
    expect_status 2
}

test_a_fault_is_shrunk_to_its_cause_and_then_kept_out_of_the_way() {
    use_driver swiftshader
    misbehave FAULT=wrong OPCODE=$IADD REPLACEMENT=$IMUL
    run "$WAVECTS" fuzz --count 24 --seed 1 --out found
    expect_status 1
    expect_match "$STDOUT" 'cause   .*(khr\.add\.|consumer-scan)'
    expect_match "$STDOUT" 'cause   dataflow\.[a-z]*add\.none\.none$'
    expect_stdout "repro fuzz.1."
    run "$WAVECTS" run "$(names found '.status == "fail"' | head -n 1)" --out again
    expect_status 1

    printf 'rule: Adds are wrong.\nfail khr.add.*\nfail *.consumer-scan*\nfail dataflow.*add*\n' >known.txt
    run "$WAVECTS" fuzz --count 24 --seed 1 --known known.txt --out known
    expect_status 0
    expect_stdout "left out"
    expect_stdout "0 new causes"
}

run_tests
