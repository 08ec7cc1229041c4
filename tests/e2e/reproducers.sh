#!/bin/bash
# Each known fault has a reproducer, which goes wrong where the lists say and nowhere else.
. "$(dirname "$0")/lib.sh"

REPRODUCERS=$ROOT/results/reproducers

test_each_known_fault_names_a_reproducer_that_exists() {
    local pattern count=0
    awk '/^rule:/ { if (!in_rule) first = 1; in_rule = 1; next }
         /^[a-z]/ { in_rule = 0; if (first) print $2; first = 0 }' "$ROOT"/results/known/*.txt |
        sort -u >patterns
    "$WAVECTS" list 'pinned.*' --cases "$REPRODUCERS" >names
    while read -r pattern; do
        [[ $pattern == pinned.* ]] || fail "a rule's first entry is $pattern, and no reproducer"
        expect_in names "${pattern%%[*{]*}"
        count=$((count + 1))
    done <patterns
    ((count > 30)) || fail "only $count rules were found"
}

test_the_reproducers_go_wrong_as_listed_on_every_device() {
    use_driver lavapipe swiftshader radv
    run "$WAVECTS" run 'pinned.*' --cases "$REPRODUCERS" --device all --out out
    expect_status 0
    expect_not_in "$STDOUT" "now passes"
    local results
    for results in out/*/results.jsonl; do
        expect_equal "$(jq -s 'any(.known and .blame == "driver")' "$results")" true
    done
}

run_tests
