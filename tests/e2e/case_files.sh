#!/bin/bash
# Case files, as docs/case-files.md shows them.
. "$(dirname "$0")/lib.sh"

# Each YAML block of the page starts with a comment that names its file.
extract_examples() {
    mkdir mine
    awk '/^# mine\// {file = $2} /^```$/ {file = ""} file {print >file}' "$ROOT/docs/case-files.md"
}

test_the_documented_examples_pass_and_catch_a_fault() {
    extract_examples
    local cases=(pinned.odd-lanes pinned.chain khr.min.reduce.i32.late-exit.varying)
    run "$WAVECTS" run "${cases[@]}" --cases mine --out sound
    expect_status 0
    expect_equal "$(grep -c '"status": *"pass"' sound/results.jsonl)" 3
    misbehave FAULT=wrong OPCODE=349 REPLACEMENT=351
    run "$WAVECTS" run pinned.odd-lanes --cases mine --repeats 0 --out faulty
    expect_status 1
    expect_match "$STDOUT" '^ +7 +yes +-40 +-80 +-16000 '
}

test_a_file_saved_on_windows_means_the_same() {
    extract_examples
    mkdir other
    sed '1s/^/\xef\xbb\xbf/; s/$/ \r/; s/khr.add/KHR.Add/' mine/chain.yaml >other/Chain.YML
    expect_equal "$("$WAVECTS" show pinned.chain --cases other)" \
        "$("$WAVECTS" show pinned.chain --cases mine)"
}

test_a_name_used_twice_is_refused() {
    extract_examples
    cp mine/sums.yaml mine/twin.yaml
    run "$WAVECTS" list --cases mine
    expect_status 2
    expect_stderr "mine/twin.yaml:4: there is a case pinned.odd-lanes already"
}

run_tests
